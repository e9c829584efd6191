import { LoaderCircle } from 'lucide-react';
import type { ReactElement } from 'react';
import { capitalized } from '../../../domain/report/words.js';
import { Status } from '../../ui/status.js';
import { AssigneeMark } from '../tasks/assignee-mark.js';
import { type Card, isAtWork, WORK_WORDS } from '../tasks/task-words.js';

export function CardFace({ card }: { card: Card }): ReactElement {
  const { number, title, type, assignee, parentNumber, provenance, work, sentBack } = card;
  const from = provenance?.kind === 'handoff' && `from ${provenance.sourceTeam.name}`;
  const about = [`#${number}`, capitalized(type), from || (parentNumber && `of #${parentNumber}`)];
  return (
    <>
      <strong>{title}</strong>
      {work && (
        <small className="card-work" title={work.message}>
          {isAtWork(card) ? (
            <span className="at-work">
              <LoaderCircle className="spinning" /> {WORK_WORDS[work.state].word}
            </span>
          ) : (
            <Status tone={WORK_WORDS[work.state].tone}>{WORK_WORDS[work.state].word}</Status>
          )}
        </small>
      )}
      {sentBack && (
        <small>
          <Status tone="warning">Sent back</Status>
        </small>
      )}
      <span className="card-foot">
        <small>{about.filter(Boolean).join(' · ')}</small>
        {assignee && <AssigneeMark assignee={assignee} />}
      </span>
    </>
  );
}
