import { basename } from 'node:path';
import { Fault } from '../../domain/errors.js';
import { skipped } from '../../domain/evals/trial.js';
import { problemsIn } from '../../domain/evals/verdict.js';
import type { Skill } from '../../domain/skills/skill.js';
import { judgeByRules } from '../../integrations/evals/judge.js';
import { listShipped } from '../../store/skills/shipped.js';
import { findFolders, readTested, type Tested, updateFolder } from '../eval-folders.js';
import { type Outcome, printOutcomes } from '../output/eval-output.js';
import type { Servers } from '../servers/open.js';

export interface EvalOptions {
  employee?: string;
  model: boolean;
  update?: boolean;
  json?: boolean;
}

async function withoutModel({ trials, passRate, ...subject }: Tested, why: string): Promise<Outcome> {
  const results: Outcome['results'] = [];
  for (const trial of trials) results.push(trial.part === 'model' ? skipped(trial, why) : await judgeByRules(trial));
  return { ...subject, results, problems: problemsIn('skill', { passRate }, results) };
}

/** A folder that cannot be read is named, since there may be many. */
async function readNamed(folder: string, library: Skill[]): Promise<Tested> {
  return readTested(folder, library).catch((error: unknown) => {
    throw error instanceof Fault ? new Fault(error.kind, `In ${folder}:\n${error.message}`) : error;
  });
}

/** Without `servers`, no model can be called. */
export async function evaluateCommand(
  folder: string | undefined,
  options: EvalOptions,
  servers?: Servers,
): Promise<number> {
  const { employee, model, update, json } = options;
  if (update && !folder)
    throw new Fault('invalid', "Name the folder to update. A hired employee's are updated on its Quality tab.");
  const unasked = 'It needs a model, and --no-model was given.';
  const served = servers && { servers, ...(await import('../eval-served.js')) };
  if (served && employee && !folder)
    return printOutcomes([await served.evaluateHired(served.servers, employee, model ? undefined : unasked)], json);

  const folders = await findFolders(folder);
  for (const each of update ? folders : []) {
    const updated = await updateFolder(each);
    if (updated.length > 0) console.error(`Updated in ${basename(each)}: ${updated.join(', ')}. Read the diff.`);
  }
  const library = (served ? await served.libraryOf(served.servers) : await listShipped()).map(({ skill }) => skill);
  const tested = await Promise.all(folders.map((each) => readNamed(each, library)));
  if (tested.every(({ trials }) => trials.length === 0))
    throw new Fault(
      'invalid',
      "There is no case to run. A skill's are in its evals.yaml, and an employee's in its evals folder.",
    );
  if (served) return printOutcomes(await served.evaluateFolders(served.servers, tested, employee), json);
  const why = model ? 'It needs a model. Set CADRE_MODEL_URL, or use the models of an --employee.' : unasked;
  return printOutcomes(await Promise.all(tested.map((each) => withoutModel(each, why))), json);
}
