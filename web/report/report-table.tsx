import type { Tokens } from 'marked';
import type { ReactElement } from 'react';
import { Rating } from '../figure/rating.js';
import { Table } from '../ui/table.js';
import { Inline } from './inline.js';
import { textOf } from './tokens.js';

export function ReportTable({ table: { header, rows } }: { table: Tokens.Table }): ReactElement {
  const columns = header.map(({ tokens, align }) => ({
    title: textOf(tokens),
    number: align === 'right',
  }));
  return (
    <Table label={columns.map(({ title }) => title).join(', ')} columns={columns}>
      {rows.map((cells, row) => (
        <tr key={row}>
          {cells.map((cell, column) => (
            <td key={column} className={cell.align === 'right' ? 'number' : undefined}>
              {/* Only this column counts, so that a client called Green has no colour. */}
              {columns[column]?.title === 'Rating' ? <Rating rating={cell.text} /> : <Inline tokens={cell.tokens} />}
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}
