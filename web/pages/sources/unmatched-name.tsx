import { type ReactElement, useState } from 'react';
import { capitalized } from '../../../domain/report/words.js';
import { api } from '../../data/api.js';
import { ActionButton } from '../../ui/action-button.js';
import type { Review } from './review.js';

export function UnmatchedName({ kind, name, stakes, candidates }: Review['unmatched'][number]): ReactElement {
  const [match, setMatch] = useState('');
  return (
    <li className="item">
      <div>
        <h3>{name}</h3>
        <small>
          {capitalized(kind)} · {stakes}
        </small>
      </div>
      <select aria-label={`${name} is the same as`} value={match} onChange={({ target }) => setMatch(target.value)}>
        <option value="">Is the same as…</option>
        {candidates.map((candidate) => (
          <option key={candidate} value={candidate}>
            {candidate}
          </option>
        ))}
      </select>
      <ActionButton
        disabled={!match}
        action={() => api('POST /api/v1/aliases', { body: { kind, alias: name, name: match } })}
      >
        Confirm
      </ActionButton>
    </li>
  );
}
