import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import { packageRoot } from '../../settings.js';

const marks = z.array(z.union([z.number(), z.string()])).default([]);
const caseSchema = z.strictObject({
  ask: z.union([z.string().transform((text) => [text]), z.array(z.string()).min(1)]),
  has: marks,
  lacks: marks,
});
export type Case = z.infer<typeof caseSchema>;

export function readCases(): Case[] {
  const text = readFileSync(join(packageRoot, 'employees/ops-analyst/questions.yaml'), 'utf8');
  return z.array(caseSchema).parse(parse(text));
}

/** The figures of a text, without its dates. */
function figuresIn(text: string): string[] {
  return text.replace(/\p{Lu}\p{Ll}+ (?:\d\d?, )?20\d\d/gu, '').match(/\d+(?:,\d{3})*(?:\.\d+)?/g) ?? [];
}

function holds(text: string, mark: number | string): boolean {
  if (typeof mark === 'string') return new RegExp(mark, 'i').test(text);
  return figuresIn(text).some(
    (printed) => printed.replaceAll(',', '') === mark.toFixed(printed.split('.')[1]?.length ?? 0),
  );
}

/** What is wrong with an answer, which is Markdown without links or a footer. */
export function faultsOf({ has, lacks }: Case, answer: string): string[] {
  const text = answer.replaceAll('\\', '');
  return [
    ...has.filter((mark) => !holds(text, mark)).map((mark) => `lacks ${mark}`),
    ...lacks.filter((mark) => holds(text, mark)).map((mark) => `has ${mark}`),
  ];
}
