import type { ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import { formatInstant } from '../../format/dates.js';
import { TypedText } from '../../report/typed-text.js';
import { useSession } from '../../shell/session.js';
import { Status } from '../../ui/status.js';
import type { TaskComment } from './task-words.js';

export function CommentView({ comment, children }: { comment: TaskComment; children?: ReactNode }): ReactElement {
  const { timeZone } = useSession();
  const { kind, body, author, actionId, asked, open, createdAt } = comment;
  return (
    <div className={`comment ${kind}`}>
      <p className="row">
        <strong>{kind === 'note' ? 'Cadre' : (author?.name ?? 'A former member')}</strong>
        {author?.kind === 'employee' && <span className="badge active">AI</span>}
        {kind === 'question' && <span className="soft">asked {asked?.name ?? "the team's approvers"}</span>}
        <small>{formatInstant(createdAt, timeZone)}</small>
        {open && <Status tone="warning">Waits for an answer</Status>}
        {actionId && (
          <small>
            <Link href={`/actions/${actionId}`}>Receipt</Link>
          </small>
        )}
      </p>
      <TypedText text={body} />
      {children}
    </div>
  );
}
