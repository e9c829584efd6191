import type { ReactElement } from 'react';
import { Notice } from '../../ui/notice.js';
import { Status } from '../../ui/status.js';
import type { Checked } from './use-check.js';

interface Props extends Checked {
  goTo(file: string, line: number): void;
}

export function Findings({ check, error, goTo }: Props): ReactElement {
  if (error) return <Notice tone="bad">{error.message}</Notice>;
  return (
    <div aria-live="polite">
      {check?.findings.length === 0 && <Status tone="good">Every file can be read</Status>}
      <ul className="list findings" aria-label="Problems">
        {check?.findings.map(({ file, line, message, blocks }, index) => (
          <li key={index}>
            <div className="row apart">
              <Status tone={blocks ? 'bad' : 'warning'}>{blocks ? 'Error' : 'Warning'}</Status>
              <button type="button" className="button quiet" onClick={() => goTo(file, line ?? 1)}>
                {line ? `${file}, line ${line}` : file}
              </button>
            </div>
            <p>{message}</p>
          </li>
        ))}
      </ul>
    </div>
  );
}
