import { z } from 'zod';
import { locate, problemsOf, readYaml, refuse, type YamlFile } from '../employee/yaml-file.js';
import { SKILLS_FOLDER, skillIdsIn } from '../skills/read-skill.js';
import {
  type Acceptance,
  acceptanceSchema,
  analysisCaseSchema,
  type Case,
  caseId,
  MOST_CASES,
  phrase,
  type Suite,
  type TaskCase,
  taskCaseSchema,
} from './case.js';

type Files = Record<string, string>;

/** Beside a skill's SKILL.md. */
export const SKILL_TESTS = 'evals.yaml';
export const EVALS_FOLDER = 'evals';
const ACCEPTANCE_FILE = `${EVALS_FOLDER}/acceptance.yaml`;

const fileSchema = z.strictObject({
  cases: z.array(z.record(z.string(), z.unknown())).max(MOST_CASES).default([]),
  retired: z.record(caseId, phrase).default({}),
});

function parsed<T>(schema: z.ZodType<T>, value: unknown, file: string, yaml: YamlFile, at: PropertyKey[] = []): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  return refuse(problemsOf(result.error).map((each) => locate(file, yaml, { ...each, path: [...at, ...each.path] })));
}

function readFile(file: string, text: string, objection: (each: Case) => string | false): Suite {
  const yaml = readYaml(file, text);
  const { cases, retired } = parsed(fileSchema, yaml.value, file, yaml);
  const read = cases.map((given, index) => {
    const path = ['cases', index];
    const each = parsed<Case>('inputs' in given ? analysisCaseSchema : taskCaseSchema, given, file, yaml, path);
    const message = objection(each);
    return message ? refuse([locate(file, yaml, { path, message })]) : each;
  });
  return { cases: read, retired };
}

function repeats(): (each: Case) => string | false {
  const seen = new Set<string>();
  return ({ id }) => seen.size === seen.add(id).size && `Another case has the id "${id}"`;
}

/** `files` are by their path in the skill's folder, and `folder` goes before that path in a problem. */
export function readSkillTests(files: Files, folder = ''): Suite<TaskCase> {
  const isRepeat = repeats();
  const objection = (each: Case): string | false =>
    'inputs' in each ? "A skill's test gives it a task, and no exports" : isRepeat(each);
  return readFile(folder + SKILL_TESTS, files[SKILL_TESTS] ?? '', objection) as Suite<TaskCase>;
}

/** Tests under nearly the right name would never run, and the skill would go live without them. */
export function refuseMisnamedTests(paths: string[], folder = ''): void {
  const stray = paths.find((path) => path !== SKILL_TESTS && /^evals?\.ya?ml(\.txt)?$/i.test(path));
  if (stray) refuse([`${folder}${stray}: Tests are read from ${SKILL_TESTS} alone. Rename it`]);
}

/** The files under a folder, by their path in it. */
export function filesUnder(files: Files, folder: string): Files {
  const inside = Object.keys(files)
    .filter((path) => path.startsWith(`${folder}/`))
    .sort();
  return Object.fromEntries(inside.map((path) => [path.slice(folder.length + 1), files[path] as string]));
}

export const inputsOf = (pack: Files, name: string): Files => filesUnder(pack, `${EVALS_FOLDER}/inputs/${name}`);

/** In the order of their names, since a stored pack keeps no order of its own. */
export function caseFilesIn(pack: Files): string[] {
  return Object.keys(pack)
    .filter((file) => /^evals\/[^/]+\.yaml$/.test(file) && file !== ACCEPTANCE_FILE)
    .sort();
}

/** The `evals` folder of an employee. Each problem names its file and line. */
export function readEvalPack(pack: Files): Suite & { acceptance: Acceptance } {
  const isRepeat = repeats();
  const objection = (each: Case): string | false =>
    'inputs' in each && Object.keys(inputsOf(pack, each.inputs)).length === 0
      ? `There is no CSV file in ${EVALS_FOLDER}/inputs/${each.inputs}`
      : isRepeat(each);
  const suites = caseFilesIn(pack).map((file) => readFile(file, pack[file] as string, objection));
  const cases = suites.flatMap((suite) => suite.cases);
  if (cases.length > MOST_CASES)
    refuse([`${EVALS_FOLDER}: It has ${cases.length} cases, over the limit of ${MOST_CASES}`]);
  const yaml = readYaml(ACCEPTANCE_FILE, pack[ACCEPTANCE_FILE] ?? '');
  return {
    cases,
    retired: Object.fromEntries(suites.flatMap(({ retired }) => Object.entries(retired))),
    acceptance: parsed(acceptanceSchema, yaml.value, ACCEPTANCE_FILE, yaml),
  };
}

/** Refuses an employee's folder in which a case or a golden test cannot be read. */
export function checkEvals(pack: Files): void {
  const binary = Object.keys(pack).find((file) => pack[file]?.includes('\0'));
  if (binary) refuse([`${binary}: It is not plain text. Save it as UTF-8`]);
  readEvalPack(pack);
  for (const id of skillIdsIn(pack))
    readSkillTests(filesUnder(pack, `${SKILLS_FOLDER}/${id}`), `${SKILLS_FOLDER}/${id}/`);
}
