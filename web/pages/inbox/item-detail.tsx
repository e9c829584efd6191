import { useIsMutating } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { Button } from '../../ui/button.js';
import { Notice } from '../../ui/notice.js';
import type { Draft } from '../actions/action-words.js';
import { HandoffButtons } from '../board/handoff-buttons.js';
import { HandoffView } from '../board/handoff-view.js';
import { AlertDetail } from './alert-detail.js';
import { ApprovalDetail } from './approval-detail.js';
import { DeliveryDetail } from './delivery-detail.js';
import { FlagDetail } from './flag-detail.js';
import { type InboxItem, type Settled, summaryOf } from './inbox-item.js';
import { InputDetail } from './input-detail.js';
import { InsightDetail } from './insight-detail.js';
import { MentionDetail } from './mention-detail.js';
import { RealOutcome } from './real-outcome.js';
import { TaskDetail } from './task-detail.js';

interface Props {
  seen: InboxItem;
  /** Unset once it has left the inbox. */
  now: InboxItem | undefined;
  edit: Draft | undefined;
  onEdit(edit: Draft | undefined): void;
  onLeave(settled?: Settled): void;
}

/** An item is read from its top, however far the last one, or the list, was scrolled. */
function showFromTop(article: HTMLElement | null): void {
  if (article && article.getBoundingClientRect().top < 0) scrollTo(0, 0);
}

export function ItemDetail({ seen, now, edit, onEdit, onLeave }: Props): ReactElement {
  const [shown, setShown] = useState(seen);
  const { id, kind, approval, delivery, alert, flag, insight, task, comment, handoff } = shown;
  // The person's own decision takes it out of the queue a moment before the next one opens.
  const deciding = useIsMutating() > 0;
  const changed =
    now !== undefined &&
    (now.approval?.version !== approval?.version || (id === task?.id && now.task?.status !== task.status));
  const detail = { gone: (!now || changed) && !deciding, onSettled: onLeave };

  const onward = (
    <Button aria-keyshortcuts="n" onClick={() => (now ? setShown(now) : onLeave())}>
      {now ? 'Show it as it is now' : 'Move on'}
    </Button>
  );
  return (
    <article ref={showFromTop} className="stack" aria-labelledby="open-item">
      <h2 id="open-item">{summaryOf(seen).title}</h2>
      {detail.gone && (
        <Notice
          tone="warning"
          title={`This has ${now ? 'changed' : 'left the inbox'} since you opened it`}
          actions={onward}
        >
          {approval && !now && <RealOutcome id={approval.id} />}
        </Notice>
      )}
      {approval && <ApprovalDetail {...detail} action={approval} edit={edit} onEdit={onEdit} />}
      {delivery && <DeliveryDetail {...detail} delivery={delivery} />}
      {alert && <AlertDetail {...detail} alert={alert} />}
      {flag && <FlagDetail {...detail} flag={flag} />}
      {insight && <InsightDetail {...detail} insight={insight} />}
      {task && (kind === 'task' || kind === 'sent_back') && (
        <TaskDetail {...detail} task={task} sentBack={kind === 'sent_back'} />
      )}
      {task && kind === 'mention' && <MentionDetail {...detail} id={id} task={task} comment={comment} />}
      {task && kind === 'input' && comment && (
        <InputDetail
          {...detail}
          task={task}
          question={comment}
          text={edit?.body ?? ''}
          onText={(body) => onEdit({ subject: '', body })}
        />
      )}
      {handoff && (
        <>
          <div className="row decisions">
            <HandoffButtons handoff={handoff} disabled={detail.gone} onSettled={onLeave} />
          </div>
          <HandoffView handoff={handoff} />
        </>
      )}
    </article>
  );
}
