import { sourceOf } from '../metrics/dataset.js';
import { Gap } from '../metrics/gap.js';
import type { DataNote } from '../records.js';
import { formatFigure } from '../report/figures.js';
import { listed } from '../report/words.js';
import type { Review } from './review.js';

const NAMES_PER_NOTE = 25;

/** People whose hours are available but who have no entry at all: the sign of a filtered or cut export. */
export function silentStaff({ config, data, measures }: Review): DataNote[] {
  const [key = ''] =
    Object.entries(config.measures).find(([, { of, by }]) => of === 'available_hours' && by === 'person') ?? [];
  const available = measures.get(key);
  if (!available || available.subjects instanceof Gap || !data.coverage.time) return [];

  const logged = new Set(data.records.time?.map(({ person }) => data.name('person', person)));
  const silent = available.subjects.flatMap((person) => {
    const hours = available.of(person);
    if (logged.has(person) || hours instanceof Gap || hours.isZero()) return [];
    return `${person} (${formatFigure(hours.toNumber(), 'hours')} available)`;
  });
  if (silent.length === 0) return [];
  const message = `It has no entry at all for ${listed(silent, NAMES_PER_NOTE)}, so utilization and burn may be too low. Export it for everyone, or confirm the name that it uses: cadre alias person "THAT NAME" "KNOWN NAME".`;
  return [{ source: sourceOf(data, 'time'), message }];
}
