import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import { Fault } from '../errors.js';
import { type ConfigIssue, checkReferences } from './check-references.js';
import { type EmployeeConfig, employeeConfigSchema } from './config.js';

/** An employee's folder: the text of each file, by name. */
export type Pack = Record<string, string>;

export const PACK_FILES: Record<keyof EmployeeConfig, string> = {
  charter: 'charter.md',
  persona: 'persona.md',
  employee: 'employee.yaml',
  measures: 'measures.yaml',
  scorecard: 'scorecard.yaml',
  escalation: 'escalation.yaml',
  autonomy: 'autonomy.yaml',
};

export const MAX_PACK_FILE_BYTES = 200_000;
const MAX_PROBLEMS = 20;

interface Parsed {
  document: Document;
  lines: LineCounter;
}

/** The line of the deepest key on the path that the file has. */
function lineOf({ document, lines }: Parsed, path: PropertyKey[]): number {
  for (let depth = path.length; depth > 0; depth--) {
    const parent = document.getIn(path.slice(0, depth - 1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === path[depth - 1])?.key
      : document.getIn(path.slice(0, depth), true);
    if (isNode(node) && node.range) return lines.linePos(node.range[0]).line;
  }
  return 1;
}

function refuse(problems: string[]): never {
  throw new Fault('invalid', problems.slice(0, MAX_PROBLEMS).join('\n'));
}

function readYaml(file: string, text: string): Parsed & { value: unknown } {
  const lines = new LineCounter();
  const document = parseDocument(text, { lineCounter: lines, prettyErrors: false });
  if (document.errors.length > 0)
    refuse(document.errors.map(({ pos, message }) => `${file}:${lines.linePos(pos[0]).line}: ${message}`));
  try {
    return { document, lines, value: document.toJS() ?? {} };
  } catch (error) {
    return refuse([`${file}:1: ${(error as Error).message}`]);
  }
}

function parse(pack: Pack, check: (config: EmployeeConfig) => ConfigIssue[]): EmployeeConfig {
  const parsed = new Map<PropertyKey, Parsed>();
  const values: Record<string, unknown> = {};
  for (const [property, file] of Object.entries(PACK_FILES)) {
    const text = pack[file];
    if (text === undefined) continue;
    if (text.length > MAX_PACK_FILE_BYTES) refuse([`${file}: It is over the limit of 200 kB`]);
    if (text.includes('\0')) refuse([`${file}: It is not plain text. Save it as UTF-8`]);
    const yaml = file.endsWith('.yaml') ? readYaml(file, text) : undefined;
    if (yaml) parsed.set(property, yaml);
    values[property] = yaml ? yaml.value : text;
  }

  const { data, error } = employeeConfigSchema.safeParse(values);
  const issues: ConfigIssue[] = data
    ? check(data)
    : error.issues.map((issue) => ({
        path: issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path,
        message: issue.code === 'invalid_key' ? (issue.issues[0]?.message ?? issue.message) : issue.message,
      }));
  if (data && issues.length === 0) return data;

  return refuse(
    issues.map(({ path: [property = '', ...path], message }) => {
      const file = PACK_FILES[property as keyof EmployeeConfig];
      const source = parsed.get(property);
      if (pack[file] === undefined) return `${file}: The file is missing`;
      return `${file}:${source ? lineOf(source, path) : 1}: ${path.length > 0 ? `${path.join('.')}: ` : ''}${message}`;
    }),
  );
}

/** For a folder that is about to become a version. Each problem names its file and line. */
export function validatePack(pack: Pack): EmployeeConfig {
  return parse(pack, checkReferences);
}

/** For a stored version, which stays readable even if later releases check more. */
export function readPack(pack: Pack): EmployeeConfig {
  return parse(pack, () => []);
}
