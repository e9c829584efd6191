import { Fault } from '../../../../domain/errors.js';
import type { OrganizationSettings } from '../../../../domain/organization-settings.js';
import type { Reading, Recognized } from '../reading.js';
import { refuse } from '../refusal.js';
import type { Table } from '../tables/table.js';
import { type Attempt, cellReader } from './cell-reader.js';
import type { DateOrder } from './dates.js';
import { doubtOf, isOpen } from './doubt.js';
import type { DecimalMark } from './numbers.js';

interface Outcome extends Attempt {
  reading?: Reading;
  fault?: Fault;
}

/**
 * Reads a table in each way that its values leave open. Most tables prove their conventions and are read once.
 * Of the ways that work, the file's own sense decides, then the settings. Nothing is guessed.
 */
export async function readSettled(
  table: Table,
  { read }: Recognized,
  settings: OrganizationSettings,
): Promise<Reading> {
  const outcomes: Outcome[] = [];
  const attempt = async (order: DateOrder, mark: DecimalMark): Promise<void> => {
    if (outcomes.some(({ dates, numbers }) => dates.way === order && numbers.way === mark)) return;
    const outcome: Outcome = { dates: doubtOf(order), numbers: doubtOf(mark), oddities: 0, line: 0 };
    outcomes.push(outcome);
    try {
      outcome.reading = await read(
        cellReader(outcome, { delimiter: table.delimiter, decimalMark: settings.decimalMark }),
      );
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      outcome.fault = error;
    }
    if (isOpen(outcome.dates)) await attempt(order === 'day-first' ? 'month-first' : 'day-first', mark);
    if (isOpen(outcome.numbers)) await attempt(order, mark === 'point' ? 'comma' : 'point');
  };
  await attempt(settings.dateOrder ?? 'month-first', settings.decimalMark ?? 'point');

  let left = outcomes.filter(({ reading }) => reading);
  left = preferring(left, ({ oddities }) => oddities === 0);
  left = preferring(left, ({ dates }) => dates.way === settings.dateOrder);
  left = preferring(left, ({ numbers }) => numbers.way === settings.decimalMark);
  const [chosen] = left;
  if (!chosen?.reading) throw outcomes.reduce((furthest, next) => (next.line > furthest.line ? next : furthest)).fault;
  if (left.some(({ dates }) => dates.way !== chosen.dates.way)) {
    refuse(
      `The date ${chosen.dates.ambiguous} is ambiguous, and nothing in the file says whether the month or the day comes first. Run \`cadre settings dateOrder month-first\` or \`cadre settings dateOrder day-first\`.`,
    );
  }
  if (left.length > 1) {
    refuse(
      `The number ${chosen.numbers.ambiguous} is ambiguous, and nothing in the file says which mark is the decimal one. Run \`cadre settings decimalMark point\` or \`cadre settings decimalMark comma\`.`,
    );
  }
  return chosen.reading;
}

function preferring(outcomes: Outcome[], better: (outcome: Outcome) => boolean): Outcome[] {
  return outcomes.some(better) ? outcomes.filter(better) : outcomes;
}
