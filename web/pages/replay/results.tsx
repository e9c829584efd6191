import { Fragment, type ReactElement } from 'react';
import { describeCost, offerOfModel } from '../../../domain/replay/cost.js';
import type { Summary } from '../../../domain/replay/summary.js';
import { counted } from '../../../domain/report/words.js';
import type { ReplyOf } from '../../data/api.js';
import { formatDay } from '../../format/dates.js';
import { Button } from '../../ui/button.js';
import { Notice } from '../../ui/notice.js';
import { Diff } from '../employee/diff.js';
import { FlagChanges, RatingChanges } from './tables.js';

const CHANGES = { added: 'new', removed: 'no longer written', changed: 'changed' };

function Item({ item, open }: { item: Summary['items'][number]; open: boolean }): ReactElement {
  const { kind, date, title, drafts, notes, prompt } = item;
  const what = drafts.length > 0 ? counted(drafts.length, 'draft') : prompt && 'the prompt';
  const diff = drafts.map(({ title, change, patch }) => ({ file: `${title} (${CHANGES[change]})`, patch }));
  return (
    <details open={open}>
      <summary>{[formatDay(date), kind === 'task' && title, what].filter(Boolean).join(' · ')}</summary>
      <div className="stack">
        {notes.map((note) => (
          <p key={note}>{note}</p>
        ))}
        <Diff diff={diff} />
        {prompt && <Diff diff={[{ file: 'What the model is told', patch: prompt }]} />}
      </div>
    </details>
  );
}

/** The button that had the focus has gone, and the results may begin below the fold. */
function bringIntoView(element: HTMLElement | null): void {
  element?.focus({ preventScroll: true });
  element?.scrollIntoView({ block: 'start' });
}

interface Props {
  summary: Summary;
  cost: ReplyOf<'GET /api/v1/replays/{id}'>['cost'];
  /** Unset once a model has been used. */
  onModel: (() => void) | undefined;
}

export function ReplayResults({ summary, cost, onModel }: Props): ReactElement {
  const { headline, from, to, ratings, flags, items, rewritable, rewritten } = summary;
  return (
    <>
      <div tabIndex={-1} ref={bringIntoView}>
        <h3>{headline}</h3>
        {from && to && (
          <p className="soft">
            {from === to ? formatDay(to) : `${formatDay(from)} to ${formatDay(to)}`}, under the version in force and
            under this change. Nothing was saved or sent.
          </p>
        )}
      </div>
      {rewritable > 0 && onModel && (
        <Notice tone="neutral" actions={<Button onClick={onModel}>Replay with the model</Button>}>
          {offerOfModel(rewritable)}
        </Notice>
      )}
      {rewritten > 0 && (
        <p className="soft">
          A model wrote {rewritten} of {rewritable} again, on each side. It words each reply anew, so some of the
          difference is chance.
        </p>
      )}
      {ratings.length > 0 && <RatingChanges ratings={ratings} />}
      {flags.length > 0 && <FlagChanges flags={flags} />}
      {from && (
        <dl className="facts">
          {describeCost(cost, summary.estimate).map(([term, words]) => (
            <Fragment key={term}>
              <dt>{term}</dt>
              <dd>{words}</dd>
            </Fragment>
          ))}
        </dl>
      )}
      {items.length > 0 && (
        <div className="replay-days stack">
          <h3>Drafts</h3>
          {items.map((item, index) => (
            <Item key={index} item={item} open={index === 0} />
          ))}
        </div>
      )}
    </>
  );
}
