import type { ReactElement } from 'react';
import { formatFigure, formatLimit } from '../../domain/report/figures.js';
import { Table } from '../ui/table.js';
import type { Input } from './explained.js';
import { fieldsOf, fieldText, fieldTitle, type SourceRow } from './row-fields.js';

/** An issue or a message from a live source opens where it is kept. */
function Origin({ row: { file, line, fields } }: { row: SourceRow }): ReactElement {
  const link = String(fields.link ?? '');
  return /^https?:\/\//.test(link) ? (
    <a href={link} target="_blank" rel="noreferrer">
      {file}
    </a>
  ) : (
    <>
      {file}, <span className="nowrap">line {line}</span>
    </>
  );
}

export function RowsTable({ input: { measure, unit }, rows }: { input: Input; rows: SourceRow[] }): ReactElement {
  const fields = fieldsOf(measure?.kind, rows);
  const valued = measure?.aggregate !== 'count';
  const columns = [
    'Source and line',
    ...fields.map(fieldTitle),
    ...(valued ? [{ title: 'Counted as', number: true }] : []),
  ];
  // Hours keep their hundredths, so that the rows add up to their total.
  const print = (value: number): string =>
    unit === 'hours' ? formatLimit(Number(value.toFixed(2)), unit) : formatFigure(value, unit, { cents: true });

  return (
    <Table label="Source rows" className="rows stacked" columns={columns}>
      {rows.map((row, index) => (
        <tr key={index}>
          <th scope="row" className="soft">
            <Origin row={row} />
          </th>
          {fields.map((field) => (
            <td key={field} data-field={field}>
              {fieldText(row, field)}
            </td>
          ))}
          {valued && <td className="number nowrap">{print(row.value)}</td>}
        </tr>
      ))}
    </Table>
  );
}
