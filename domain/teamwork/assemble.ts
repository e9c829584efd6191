import { describeType } from '../actions/catalogue.js';
import type { EmployeeConfig } from '../employee/config.js';
import { STANDING_INSTRUCTION } from '../models/fence.js';
import { describeShape } from '../models/json-schema.js';
import type { ModelMessage, Part } from '../models/request.js';
import { matchSkills, suggestedTier } from '../skills/match.js';
import type { Skill } from '../skills/skill.js';
import type { Brief } from './brief.js';
import { type Chosen, choose, tokensIn } from './budget.js';
import { hazardIn } from './hazard.js';
import { closingOrder, HOUSE_STYLE } from './house-style.js';
import { narrow } from './narrow.js';
import { offersOf } from './offers.js';
import { PLACES } from './piece.js';
import { rankPieces } from './rank-pieces.js';
import { shapeOf } from './shapes.js';
import type { Situation, Trace } from './situation.js';
import { traceOf } from './trace.js';

export interface Briefing {
  messages: ModelMessage[];
  trace: Trace;
  brief: Brief;
  /** Those in use, whether or not each fitted. */
  skills: Skill[];
  /** It holds text that no colleague of this team wrote. */
  hasOutsideText: boolean;
}

/** Neighbours under one heading become one part. */
function partsOf(pieces: Chosen[]): Part[] {
  const parts: Extract<Part, { text: string }>[] = [];
  for (const [index, { heading, text, untrusted, isCode, place }] of pieces.entries()) {
    const last = parts.at(-1);
    const kind = isCode ? 'code' : untrusted ? 'untrusted' : 'prose';
    if (last && pieces[index - 1]?.heading === heading && last.kind === kind)
      last.text += `${place === 'board' ? '\n' : '\n\n'}${text}`;
    else parts.push({ kind: 'wording', text: heading }, { kind, text });
  }
  return parts;
}

/** With what the gateway adds to every request. */
function fixedTokens(offers: Brief['offers']): number {
  const largest = { offers, reports: [''] };
  const shape = describeShape(shapeOf(largest), (text) => text);
  return tokensIn([STANDING_INSTRUCTION, HOUSE_STYLE, JSON.stringify(shape), closingOrder(largest)].join('\n\n'));
}

/** What a model is told for one run, within the employee's budget. */
export function assemble(config: EmployeeConfig, given: Situation): Briefing {
  const { task, cause, request } = given;
  const subject = { heading: [task?.title, request].join('\n'), body: task?.body ?? '' };
  const { used, leftOut } = matchSkills(config, task?.type, subject);
  const skills = used.map(({ skill }) => skill);
  const { situation, taken } = narrow(given, skills);
  const offers = offersOf(situation, skills);
  const showsBoard =
    offers.includes('comment') || offers.includes('removal') || skills.some(({ context }) => context.includes('board'));

  const budget = config.employee.promptTokens;
  const fixed = fixedTokens(offers);
  const chosen = choose(rankPieces(config, situation, used, showsBoard), budget - fixed).sort(
    (a, b) => PLACES.indexOf(a.place) - PLACES.indexOf(b.place) || (a.order ?? 0) - (b.order ?? 0),
  );
  const kept = chosen.filter(({ text }) => text);
  const isStanding = ({ place }: Chosen): boolean => place === 'identity' || place === 'skill';
  const cards = kept.flatMap(({ card }) => card ?? []);
  const reports = kept.flatMap(({ byPerson, text }) => (byPerson ? text : []));
  const possible = offers.filter((type) => type !== 'removal' || cards.length > 0);
  const offered = possible.length === offers.length ? offers : [...new Set(['write_up' as const, ...possible])];
  const trace = traceOf(cause, chosen, fixed, budget);
  const tier = suggestedTier(skills);

  return {
    messages: [
      { role: 'system', parts: [{ kind: 'wording', text: HOUSE_STYLE }, ...partsOf(kept.filter(isStanding))] },
      {
        role: 'user',
        parts: [
          ...partsOf(kept.filter((piece) => !isStanding(piece))),
          { kind: 'wording', text: closingOrder({ offers: offered, reports }) },
        ],
      },
    ],
    skills,
    hasOutsideText: kept.some(
      ({ untrusted, place, isTurnedDown }) => isTurnedDown || (untrusted && place !== 'board' && place !== 'memory'),
    ),
    trace: { ...trace, leftOut: [...leftOut, ...taken, ...trace.leftOut] },
    brief: {
      title: task?.title ?? 'Reply',
      offers: offered,
      guarded: skills.flatMap(({ actions }) =>
        actions.flatMap(({ type, risk }) => (risk === describeType(type).risk ? [] : type)),
      ),
      sources: kept.map(({ source, text }) => source ?? text),
      reports,
      cards,
      hasSkill: skills.length > 0,
      ...(tier && { tier }),
      isCut: chosen.some(({ place, dropped }) => (place === 'task' || place === 'request') && dropped > 0),
      ...(situation.calls?.length && { hasReadResult: true }),
      hazard: task && hazardIn([task.title, task.body, request ?? '']),
    },
  };
}
