import { Fragment, type ReactNode, useState } from 'react';
import type { SubjectKind } from '../../../domain/names.js';
import { subjectGrid } from '../../../domain/report/scorecard-tables.js';
import { capitalized } from '../../../domain/report/words.js';
import type { KpiValue } from '../../data/api.js';
import { Figure } from '../../figure/figure.js';
import { Rating } from '../../figure/rating.js';
import { useReading } from '../../figure/reading.js';
import { Button } from '../../ui/button.js';
import { Table } from '../../ui/table.js';

const FIRST_FEW = 15;

export function SubjectTable({ kind, metrics }: { kind: SubjectKind; metrics: KpiValue[] }): ReactNode {
  const { scorecard } = useReading();
  const [all, setAll] = useState(false);
  const { keys, subjects, rated, find } = subjectGrid(scorecard, metrics);
  if (subjects.length === 0) return null;

  const shown = all ? subjects : subjects.slice(0, FIRST_FEW);
  const columns = keys.flatMap((key) => [
    { title: scorecard.kpis[key]?.label ?? key, number: true },
    ...(rated(key) ? ['Rating'] : []),
  ]);
  return (
    <div className="card subjects">
      <Table label={`By ${kind}`} columns={[capitalized(kind), ...columns]}>
        {shown.map((subject) => (
          <tr key={subject}>
            <th scope="row">{subject}</th>
            {keys.map((key) => {
              const metric = find(key, subject);
              return (
                <Fragment key={key}>
                  <td className="number">{metric ? <Figure metric={metric} /> : '–'}</td>
                  {rated(key) && (
                    <td>
                      <Rating rating={metric?.status} />
                    </td>
                  )}
                </Fragment>
              );
            })}
          </tr>
        ))}
      </Table>
      {shown.length < subjects.length && (
        <Button look="quiet" onClick={() => setAll(true)}>
          Show all {subjects.length}
        </Button>
      )}
    </div>
  );
}
