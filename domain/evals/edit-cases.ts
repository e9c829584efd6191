import { isDeepStrictEqual } from 'node:util';
import { type Document, isMap, isSeq, parseDocument } from 'yaml';
import type { Analysis } from '../analysis.js';
import type { Pack } from '../employee/pack.js';
import { Fault } from '../errors.js';
import { flagNames, metricNamed } from './judge-analysis.js';
import { caseFilesIn } from './read-cases.js';
import type { AnalysisTest } from './trial.js';

type Expectation = AnalysisTest['expect'];

/** Edits the case's file in place, so that its comments survive. */
function editCase(pack: Pack, id: string, edit: (document: Document, path: [string, number]) => void): Pack {
  for (const file of caseFilesIn(pack)) {
    const document = parseDocument(pack[file] as string);
    const cases = document.get('cases');
    const index = isSeq(cases) ? cases.items.findIndex((each) => isMap(each) && each.get('id') === id) : -1;
    if (index < 0) continue;
    edit(document, ['cases', index]);
    try {
      return { ...pack, [file]: document.toString({ lineWidth: 0 }) };
    } catch {
      throw new Fault('invalid', `${file}: Another case refers to this one by a YAML anchor. Edit the file instead`);
    }
  }
  throw new Fault('not_found', `The pack has no case "${id}".`);
}

export function retireCase(pack: Pack, id: string, reason: string): Pack {
  return editCase(pack, id, (document, path) => {
    document.deleteIn(path);
    document.setIn(['retired', id], reason);
  });
}

/**
 * The ratings and flags as they now come out, where they differ. Values and wording are left alone, and so is the rating
 * of a KPI that has gone: no threshold changes those.
 */
export function ratedAnew({ ratings, flags }: Expectation, analysis: Analysis): Pick<Expectation, 'ratings' | 'flags'> {
  const rated = Object.entries(ratings ?? {}).map(([name, was]) => {
    const { status = was } = metricNamed(analysis, name) ?? {};
    return [name, status];
  });
  const [now, raised] = [Object.fromEntries(rated), flagNames(analysis.flags)];
  return {
    ...(ratings && !isDeepStrictEqual(ratings, now) && { ratings: now }),
    ...(flags && !isDeepStrictEqual(new Set(flags), new Set(raised)) && { flags: raised }),
  };
}

export function expectAnew(
  pack: Pack,
  id: string,
  { ratings = {}, flags }: Pick<Expectation, 'ratings' | 'flags'>,
): Pack {
  return editCase(pack, id, (document, path) => {
    const at = [...path, 'expect'];
    if (!isMap(document.getIn(at)) || (Object.keys(ratings).length > 0 && !isMap(document.getIn([...at, 'ratings']))))
      throw new Fault('invalid', `The case "${id}" takes what it expects from a YAML anchor. Edit its file instead.`);
    for (const [name, rating] of Object.entries(ratings)) document.setIn([...at, 'ratings', name], rating);
    if (flags) document.setIn([...at, 'flags'], document.createNode(flags));
  });
}
