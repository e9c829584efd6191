import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import { Fault } from '../errors.js';
import { syntaxProblems, wordsFor } from './yaml-wording.js';

const MOST_PROBLEMS = 20;

export interface Problem {
  path: PropertyKey[];
  message: string;
}

export interface YamlFile {
  value: unknown;
  /** The line of the deepest key on the path that the file has. */
  lineOf(path: PropertyKey[]): number;
}

export function refuse(problems: string[]): never {
  throw new Fault('invalid', problems.slice(0, MOST_PROBLEMS).join('\n'));
}

function offsetOf(document: Document, path: PropertyKey[]): number {
  for (let depth = path.length; depth > 0; depth--) {
    const parent = document.getIn(path.slice(0, depth - 1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === path[depth - 1])?.key
      : document.getIn(path.slice(0, depth), true);
    if (isNode(node) && node.range) return node.range[0];
  }
  return 0;
}

/** A carriage return alone ends a line too, but the parser would take the whole file for its first comment. */
export const withLineFeeds = (text: string): string => text.replace(/\r(?!\n)/g, '\n');

/** In the `failsafe` schema every value is text. */
export function readYaml(file: string, given: string, schema: 'core' | 'failsafe' = 'core'): YamlFile {
  const text = withLineFeeds(given);
  const lines = new LineCounter();
  const document = parseDocument(text, { lineCounter: lines, prettyErrors: false, schema });
  if (document.errors.length > 0)
    refuse(
      syntaxProblems(text, document.errors).map(
        ({ offset, message }) => `${file}:${lines.linePos(offset).line}: ${message}`,
      ),
    );
  try {
    return { value: document.toJS() ?? {}, lineOf: (path) => lines.linePos(offsetOf(document, path)).line };
  } catch (error) {
    return refuse([`${file}:1: ${(error as Error).message}`]);
  }
}

export function problemsOf({ issues }: z.ZodError): Problem[] {
  return issues.map((issue) => ({
    path: issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path,
    message: wordsFor(issue),
  }));
}

export function locate(file: string, source: YamlFile | undefined, { path, message }: Problem): string {
  return `${file}:${source?.lineOf(path) ?? 1}: ${path.length > 0 ? `${path.join('.')}: ` : ''}${message}`;
}
