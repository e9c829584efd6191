import { applyPatch, createPatch } from 'diff';
import type { ReactElement } from 'react';
import { Button } from '../../ui/button.js';
import { Notice } from '../../ui/notice.js';
import { TextChanges } from '../actions/text-changes.js';

export interface Text {
  title: string;
  body: string;
}

interface Props {
  /** What both people began with. */
  base: Text;
  mine: Text;
  theirs: Text;
  /** Gives the text to go on with, which is not saved yet. */
  onResolve(text: Text): void;
}

/** False where both changed the same or neighbouring lines. */
function merged(base: string, mine: string, theirs: string): string | false {
  if (mine === base || mine === theirs) return theirs;
  if (theirs === base) return mine;
  const patch = createPatch('', `${base}\n`, `${theirs}\n`, '', '', { context: 1 });
  const both = applyPatch(`${mine}\n`, patch);
  return both === false ? false : both.slice(0, -1);
}

export function ClashNotice({ base, mine, theirs, onResolve }: Props): ReactElement {
  const title = merged(base.title, mine.title, theirs.title);
  const body = merged(base.body, mine.body, theirs.body);
  const kept = (field: keyof Text): string => (mine[field] === base[field] ? theirs[field] : mine[field]);
  return (
    <Notice tone="warning" title="Somebody else changed this while you were editing">
      <div className="stack">
        <p>Your text is above, and is not saved yet. This is what they changed:</p>
        <TextChanges before={`${base.title}\n\n${base.body}`} after={`${theirs.title}\n\n${theirs.body}`} />
        <div className="row">
          {title !== false && body !== false && (
            <Button onClick={() => onResolve({ title, body })}>Add their change to mine</Button>
          )}
          <Button onClick={() => onResolve({ title: kept('title'), body: kept('body') })}>Go on with mine</Button>
        </div>
      </div>
    </Notice>
  );
}
