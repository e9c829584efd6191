import { type ReactElement, useState } from 'react';
import { useApi } from '../../data/queries.js';
import { Button } from '../../ui/button.js';
import { Loaded } from '../../ui/loaded.js';
import { Status } from '../../ui/status.js';
import { TextArea } from '../../ui/text-area.js';
import { usePaused } from '../../ui/use-paused.js';

interface Props {
  role: string;
  chosen: string[];
  onAdd(ids: string[]): void;
}

function Found({ role, description, chosen, onAdd }: Props & { description: string }): ReactElement {
  const found = useApi('GET /api/v1/skill-suggestions', { query: { role, description } }, () => false);
  return (
    <Loaded query={found}>
      {({ items, locked, method }) => {
        const fresh = items.map(({ id }) => id).filter((id) => !chosen.includes(id));
        return (
          <>
            {items.length === 0 && <p className="soft">No skill that you can use matches. Say more about the work.</p>}
            <ul className="list" aria-label={`Skills suggested for ${role}`}>
              {items.map(({ id, name, reason }) => (
                <li key={id} className="item">
                  <div>
                    {name}
                    <small>{reason}</small>
                  </div>
                  {chosen.includes(id) ? (
                    <Status tone="good">Added</Status>
                  ) : (
                    <Button onClick={() => onAdd([id])}>
                      Add<span className="unseen"> {name}</span>
                    </Button>
                  )}
                </li>
              ))}
              {locked.map(({ id, name, locked: why }) => (
                <li key={id} className="item">
                  <div>
                    {name}
                    <small>{why}</small>
                  </div>
                  <Status tone="neutral">Locked</Status>
                </li>
              ))}
            </ul>
            <div className="item">
              <small>{method}</small>
              {fresh.length > 0 && <Button onClick={() => onAdd(fresh)}>Add all</Button>}
            </div>
          </>
        );
      }}
    </Loaded>
  );
}

/** Follows the role as it is typed. It has no named field, so it can stand inside any form. */
export function SkillSuggestions({ role, ...props }: Props): ReactElement {
  const [description, describe] = useState('');
  const [named, described] = [usePaused(role.trim()), usePaused(description)];
  return (
    <fieldset className="stack suggestions">
      <legend>Suggested skills</legend>
      <TextArea
        label="What it will do (optional)"
        rows={2}
        maxLength={500}
        value={description}
        onChange={({ target }) => describe(target.value)}
      />
      {named ? <Found role={named} description={described} {...props} /> : <p className="soft">Name the role first.</p>}
    </fieldset>
  );
}
