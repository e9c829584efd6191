import type { ReactElement } from 'react';
import type { ReplyOf } from '../../data/api.js';

export type Standing = ReplyOf<'GET /api/v1/plan'>;

export function Excess({ excess }: Pick<Standing, 'excess'>): ReactElement {
  return (
    <ul className="list contents" aria-label="Over the plan">
      {excess.map(({ what, consequence }, at) => (
        <li key={at}>
          <strong>{what}</strong>
          <small>{consequence}</small>
        </li>
      ))}
    </ul>
  );
}
