import type { ReactElement, ReactNode } from 'react';
import { LIMITS } from '../../../domain/replay/replay.js';
import type { Summary } from '../../../domain/replay/summary.js';
import { capitalized, counted } from '../../../domain/report/words.js';
import { formatDay } from '../../format/dates.js';
import { PriorityBadge } from '../../ui/priority-badge.js';
import { Status } from '../../ui/status.js';
import { Table } from '../../ui/table.js';

interface Row {
  name: string;
  subject: string | null;
  before: ReactNode;
  after: ReactNode;
  dates: string[];
}

function Changes({ label, noun, rows }: { label: string; noun: string; rows: Row[] }): ReactElement {
  return (
    <div>
      <Table label={label} columns={[noun, 'In force', 'With the change', 'On']}>
        {rows.map(({ name, subject, before, after, dates }, index) => (
          <tr key={index}>
            <th scope="row">{subject ? `${name}: ${subject}` : name}</th>
            <td>{before}</td>
            <td>{after}</td>
            <td>{dates.length === 1 ? formatDay(dates[0] as string) : counted(dates.length, 'day')}</td>
          </tr>
        ))}
      </Table>
      {rows.length === LIMITS.listed && <p className="soft">These are the {LIMITS.listed} that differ most often.</p>}
    </div>
  );
}

export function RatingChanges({ ratings }: Pick<Summary, 'ratings'>): ReactElement {
  const show = (grade: Summary['ratings'][number]['after']): ReactNode =>
    grade ? <Status tone={grade.tone}>{capitalized(grade.rating)}</Status> : 'Not rated';
  const rows = ratings.map((each) => ({ ...each, name: each.kpi, before: show(each.before), after: show(each.after) }));
  return <Changes label="Ratings that would differ" noun="Rating" rows={rows} />;
}

export function FlagChanges({ flags }: Pick<Summary, 'flags'>): ReactElement {
  const show = (priority: Summary['flags'][number]['after']): ReactNode =>
    priority ? <PriorityBadge priority={priority} /> : 'Not raised';
  const rows = flags.map((each) => ({ ...each, name: each.title, before: show(each.before), after: show(each.after) }));
  return <Changes label="Flags that would differ" noun="Flag" rows={rows} />;
}
