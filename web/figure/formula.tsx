import type { ReactElement } from 'react';
import { Expression } from '../ui/expression.js';
import type { Explained } from './explained.js';

export function Formula({ figure: { kpi, labels } }: { figure: Explained }): ReactElement {
  const labelOf = (key: string): string | undefined => (Object.hasOwn(labels, key) ? labels[key] : undefined);
  const { formula, count, unless, ratedBy } = kpi;
  return (
    <div className="formula">
      <p>
        {formula && <Expression text={formula} labelOf={labelOf} />}
        {count && (
          <>
            How many have a <b>{labelOf(count.kpi)}</b> whose <Expression text={count.where} labelOf={labelOf} />
          </>
        )}
      </p>
      {unless && (
        <p className="soft">
          It reads “{unless.say}” when <Expression text={unless.when} labelOf={labelOf} />.
        </p>
      )}
      {ratedBy && (
        <p className="soft">
          It takes the rating of <b>{labelOf(ratedBy)}</b>.
        </p>
      )}
    </div>
  );
}
