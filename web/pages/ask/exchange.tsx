import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { ReplyOf } from '../../data/api.js';
import { inPortalWords } from '../../format/advice.js';
import { Markdown } from '../../report/markdown.js';
import { Notice } from '../../ui/notice.js';
import { runPath } from '../runs/run-words.js';

export type Exchanged = ReplyOf<'GET /api/v1/conversations/{id}'>['exchanges'][number];

export function isWaiting({ status }: Exchanged): boolean {
  return status === 'queued' || status === 'running';
}

interface Props {
  exchange: Exchanged;
  employee: string;
  /** Links to its run. */
  linked?: boolean;
}

/** A question, and its answer or what has become of it. */
export function Exchange({ exchange, employee, linked }: Props): ReactElement {
  const { runId, question, status, answer, problems } = exchange;
  return (
    <article className="exchange stack">
      <p className="question">
        <span className="unseen">Question: </span>
        {question}
      </p>
      {isWaiting(exchange) && <Notice tone="active">{employee} is working on it…</Notice>}
      {status === 'failed' && (
        <Notice tone="bad" title={`${employee} could not answer`}>
          {problems.map(inPortalWords).join('\n')}
        </Notice>
      )}
      {answer && <Markdown text={answer} />}
      {linked && !isWaiting(exchange) && (
        <small>
          <Link href={runPath({ id: runId })}>See the steps</Link>
        </small>
      )}
    </article>
  );
}
