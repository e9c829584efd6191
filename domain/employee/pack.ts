import { checkEvals } from '../evals/read-cases.js';
import { readSkills } from '../skills/read-skill.js';
import { checkReferences } from './check-references.js';
import { type EmployeeConfig, employeeConfigSchema } from './config.js';
import { locate, type Problem, problemsOf, readYaml, refuse, type YamlFile } from './yaml-file.js';

/** An employee's folder: the text of each file, by its path in the folder. */
export type Pack = Record<string, string>;

export const PACK_FILES: Record<Exclude<keyof EmployeeConfig, 'skills'>, string> = {
  charter: 'charter.md',
  persona: 'persona.md',
  employee: 'employee.yaml',
  measures: 'measures.yaml',
  scorecard: 'scorecard.yaml',
  escalation: 'escalation.yaml',
  autonomy: 'autonomy.yaml',
};

export const MAX_PACK_FILE_BYTES = 200_000;

/** For a folder with neither measures nor a scorecard. One without the other is a file gone missing. */
const NO_ANALYSIS = {
  measures: {},
  scorecard: {
    scale: [
      { rating: 'green', verdict: 'Sound', tone: 'good' },
      { rating: 'red', verdict: 'In trouble', tone: 'bad' },
    ],
    categories: {},
    questions: [],
    kpis: {},
  },
};

function parse(pack: Pack, check: (config: EmployeeConfig) => Problem[]): EmployeeConfig {
  const parsed = new Map<PropertyKey, YamlFile>();
  const measures = [PACK_FILES.measures, PACK_FILES.scorecard].some((file) => pack[file] !== undefined);
  const values: Record<string, unknown> = { escalation: {}, ...(!measures && NO_ANALYSIS) };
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
  const config = data && { ...data, skills: readSkills(pack) };
  const problems = error ? problemsOf(error) : check(config as EmployeeConfig);
  if (config && problems.length === 0) return config;

  return refuse(
    problems.map(({ path: [property = '', ...path], message }) => {
      const file = PACK_FILES[property as keyof typeof PACK_FILES];
      if (pack[file] === undefined) return `${file}: The file is missing`;
      return locate(file, parsed.get(property), { path, message });
    }),
  );
}

/**
 * For a folder that is about to become a version. Each problem names its file and line. The skills that it switches on
 * are checked only where `library` gives the ids of those outside the folder.
 */
export function validatePack(pack: Pack, library?: string[]): EmployeeConfig {
  const checked = parse(pack, (config) => checkReferences(config, library));
  checkEvals(pack);
  return checked;
}

/** For a stored version, which stays readable even if later releases check more. */
export function readPack(pack: Pack): EmployeeConfig {
  return parse(pack, () => []);
}
