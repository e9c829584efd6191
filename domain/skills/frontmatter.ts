import { locate, type Problem, problemsOf, readYaml, refuse, type YamlFile } from '../employee/yaml-file.js';
import { unmetOutputs } from './outputs.js';
import { type Frontmatter, frontmatterSchema } from './skill.js';
import { unknownTools } from './tools.js';

/** A file with one of these was written for Cadre, so a mistake in it is an error and not another product's habit. */
const CADRE_KEY = /^["']?(inputs|actions|roles|min_tier)["']?\s*:/m;

const UNVERSIONED = 'unversioned';
const FIELDS = new Map(Object.entries(frontmatterSchema.shape));

interface Read {
  data: Frontmatter;
  notes: Problem[];
}

/** The usual fault in published skills is a description with a colon, and no quotes around it. */
function readOpenYaml(file: string, text: string): { yaml: YamlFile; notes: Problem[] } {
  try {
    return { yaml: readYaml(file, text, 'failsafe'), notes: [] };
  } catch {
    const notes: Problem[] = [];
    const quoted = text.replace(/^([\w-]+): +([^"'|>\s].*(?:\n +\S.*)*)/gm, (whole, key: string, value: string) => {
      if (!/:\s|:$|\] +\S|^[@`*]/.test(value) || /^(\{.*\}|\[[^\]]*\])\s*$/s.test(value)) return whole;
      notes.push({ path: [key], message: 'It is not valid YAML without quotes, and was read as plain text' });
      return `${key}: '${value.trimEnd().replaceAll("'", "''")}'`;
    });
    return { yaml: readYaml(file, quoted, 'failsafe'), notes };
  }
}

/** Only a missing description stops it. Any other field that cannot be used is left out. */
function readOpen(id: string, value: unknown): Read | Problem[] {
  const given: Record<string, unknown> = { ...(value as object) };
  const notes: Problem[] = [];
  const note = (key: string, message: string): number => notes.push({ path: [key], message });
  const { description, name, metadata } = given;
  if (name !== id) note('name', `The open format asks for the name of its folder, "${id}"`);
  if (typeof description === 'string' && description.trim().length > 1024) {
    note('description', 'Only its first 1,024 characters are used');
    given.description = description
      .trim()
      .slice(0, 1024)
      .replace(/\p{Surrogate}$/u, '');
  }
  for (const [key, each] of Object.entries(given)) {
    const field = FIELDS.get(key);
    if (key === 'description' || (field?.safeParse(each).success && (key !== 'id' || each === id))) continue;
    note(key, field ? 'Cadre cannot use this value, and ignores it' : 'Cadre does not use this field');
    delete given[key];
  }
  const stated = frontmatterSchema.shape.version.safeParse((metadata as { version?: unknown } | undefined)?.version);
  const { data, error } = frontmatterSchema.safeParse({ name: id, version: stated.data ?? UNVERSIONED, ...given });
  return error ? problemsOf(error) : { data, notes };
}

function readStrict(id: string, value: unknown): Read | Problem[] {
  const { data, error } = frontmatterSchema.safeParse(value);
  if (error) return problemsOf(error);
  if ((data.id ?? id) !== id) return [{ path: ['id'], message: `It must be the name of its folder, "${id}"` }];
  return { data, notes: [] };
}

export function readFrontmatter(
  file: string,
  id: string,
  text: string,
): { fields: Omit<Frontmatter, 'id' | 'allowed-tools' | 'metadata'>; isOpen: boolean; warnings: string[] } {
  const isOpen = !CADRE_KEY.test(text);
  // As text, or version 1.10 would be read as 1.1.
  const { yaml, notes } = isOpen ? readOpenYaml(file, text) : { yaml: readYaml(file, text, 'failsafe'), notes: [] };
  const read = (isOpen ? readOpen : readStrict)(id, yaml.value);
  if (Array.isArray(read)) refuse(read.map((problem) => locate(file, yaml, problem)));

  const { id: _id, metadata: _metadata, 'allowed-tools': allowed, ...fields } = read.data;
  // YAML's escapes can spell what PostgreSQL cannot store.
  if (/(?<!\\)\\u(0000|d[89a-f])/.test(JSON.stringify(fields)))
    refuse([`${file}:1: The frontmatter has an escape that stands for no character`]);
  const tools = [...new Set([...fields.tools, ...(allowed ?? [])])];
  const unknown = unknownTools(tools);
  const path = [allowed ? 'allowed-tools' : 'tools'];
  if (unknown.length > 0)
    read.notes.push({ path, message: `Cadre has no ${unknown.join(', ')}. Naming a tool never grants it` });
  return {
    fields: { ...fields, tools },
    isOpen,
    warnings: [...notes, ...read.notes, ...unmetOutputs(fields)].map((problem) => locate(file, yaml, problem)),
  };
}
