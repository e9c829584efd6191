import type { ReactElement } from 'react';
import { capitalized, listed } from '../../../domain/report/words.js';
import type { ReplyOf } from '../../data/api.js';
import { Section } from '../../ui/section.js';
import { Status } from '../../ui/status.js';
import { Table } from '../../ui/table.js';

interface Props {
  recall: ReplyOf<'GET /api/v1/redaction'>['recall'];
  threshold: number;
}

export function RecallTable({ recall, threshold }: Props): ReactElement {
  return (
    <Section
      title="Measured recall"
      lead="Your own names, written in several ways, and invented examples of the rest. A name that is in none of your sources is caught by its look, which can miss: add those that matter below."
    >
      <Table label="Measured recall" columns={['Kind', { title: 'Masked', number: true }, 'Result']}>
        {recall.map(({ kind, title, tried, masked, met, missed }) => (
          <tr key={kind}>
            <td>{capitalized(title)}</td>
            <td className="number">
              {masked.toLocaleString('en-US')} of {tried.toLocaleString('en-US')}
            </td>
            <td>
              <Status tone={met ? 'good' : 'bad'}>
                {masked === tried ? 'All' : `${met ? 'Meets' : 'Below'} ${threshold}%`}
              </Status>
              {missed.length > 0 && <small> Missed {listed(missed.map((name) => `“${name}”`))}</small>}
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
