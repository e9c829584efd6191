import type { ReactElement, ReactNode } from 'react';
import { Link } from 'wouter';
import { RELATIONS } from '../../../domain/memory/knowledge.js';
import { capitalized } from '../../../domain/report/words.js';
import { api } from '../../data/api.js';
import { formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { nameOfTask, taskPath } from '../tasks/task-words.js';
import { ForgetButton } from './forget-button.js';
import { type Entity, entityPath, type Statement } from './knowledge-words.js';
import { StatementForm } from './statement-form.js';

function Source({ source: { origin, task, actionId, by } }: Pick<Statement, 'source'>): ReactNode {
  const who = by ? ` by ${by.name}` : '';
  if (origin === 'person') return `Put on record${who}`;
  const opening = { comment: `From a comment${who} on`, task: 'From', work: `From work approved${who} on` }[origin];
  return (
    <>
      {opening} {task ? <Link href={taskPath(task.id)}>{nameOfTask(task)}</Link> : 'a task that was deleted'}
      {actionId && (
        <>
          {' · '}
          <Link href={`/actions/${actionId}`}>Receipt</Link>
        </>
      )}
    </>
  );
}

interface Props {
  statement: Statement;
  /** The one whose page it is on. */
  entity: Entity;
  governs: boolean;
}

export function StatementItem({ statement, entity, governs }: Props): ReactElement {
  const { timeZone } = useSession();
  const { id, subject, relation, object, text, source, correctedBy, createdAt, supersededAt } = statement;
  const { label } = RELATIONS[relation];
  const nameOf = (named: Statement['subject']): ReactNode =>
    named.id === entity.id ? named.name : <Link href={entityPath(named.id)}>{named.name}</Link>;
  const about = `“${text.slice(0, 40)}”`;
  return (
    <li className="item">
      <div>
        <p className="soft">
          {!object && subject.id === entity.id ? (
            capitalized(label)
          ) : (
            <>
              {nameOf(subject)}
              {object ? ' ' : ', '}
              {label} {object && nameOf(object)}
            </>
          )}
        </p>
        <p className="letter">{text}</p>
        <small>
          <Source source={source} /> · {formatInstant(createdAt, timeZone)}
          {correctedBy && ` · Corrected by ${correctedBy.name}`}
        </small>
      </div>
      {governs && (
        <div className="row">
          <DialogButton
            look="quiet"
            label={supersededAt ? 'Restore' : 'Correct'}
            about={about}
            title={supersededAt ? 'Have it hold again' : 'Correct a statement'}
          >
            {(close) => <StatementForm teamId={entity.teamId} subject={subject} statement={statement} onDone={close} />}
          </DialogButton>
          <ForgetButton
            look="quiet"
            about={about}
            forget={() => api('DELETE /api/v1/statements/{id}', { params: { id } })}
          >
            No later run recalls it, and its source does not bring it back. The source itself stays.
          </ForgetButton>
        </div>
      )}
    </li>
  );
}
