import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { counted, listed } from '../../../domain/report/words.js';
import { LEFT_OUT } from '../../../domain/search/left-out.js';
import { api, type ReplyOf } from '../../data/api.js';
import { type ItemOf, POLL_MS, useApi } from '../../data/queries.js';
import { formatInstant } from '../../format/dates.js';
import { can, useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { Status } from '../../ui/status.js';

type Index = ReplyOf<'GET /api/v1/repositories/{id}/index'>;
type Props = { repository: ItemOf<'GET /api/v1/repositories'> };

const STATUS = {
  indexing: ['active', 'Indexing'],
  ready: ['good', 'Indexed'],
  failed: ['bad', 'Cannot be read'],
} as const;

function useIndex(id: string) {
  const pace = ({ status }: Index): number => (status === 'indexing' ? 2 * POLL_MS.live : POLL_MS.calm);
  return useApi('GET /api/v1/repositories/{id}/index', { params: { id } }, pace);
}

function describeSearch({ chunks, embedded, refused }: Index): string {
  if (embedded === null) return 'By words. With an embedding model on the Models page, by meaning too';
  if (embedded === chunks) return 'By words and by meaning';
  if (embedded + refused === chunks)
    return `By words and by meaning. The model refuses ${counted(refused, 'part')}, found by words alone`;
  return `By words, and ${Math.floor((100 * embedded) / chunks)}% of it by meaning so far`;
}

/** One line, for the repository's place on its team's page. */
export function IndexLine({ repository: { id, teamId } }: Props): ReactElement | null {
  const { data } = useIndex(id);
  if (!data) return null;
  return (
    <small>
      {STATUS[data.status][1]}: {counted(data.files, 'file')}. <Link href={`/code/${teamId}`}>Search the code</Link>
    </small>
  );
}

function LeftOutFiles({ leftOut }: Index): ReactElement[] {
  return leftOut.map(({ reason, count, paths }) => (
    <details key={reason}>
      <summary>
        {LEFT_OUT[reason]}: {counted(count, 'file')}
      </summary>
      <p className="file-text soft">{paths.concat(count > paths.length ? '…' : []).join('\n')}</p>
    </details>
  ));
}

export function IndexCard({ repository: { id, teamId, name, branch } }: Props): ReactElement {
  const session = useSession();
  return (
    <Loaded query={useIndex(id)}>
      {(index) => (
        <section className="card stack">
          <div className="row apart">
            <h2>{name}</h2>
            <Status tone={STATUS[index.status][0]}>{STATUS[index.status][1]}</Status>
          </div>
          {index.problem && <Notice tone="bad">{index.problem}</Notice>}
          <dl className="facts">
            <dt>Indexed</dt>
            <dd>
              {counted(index.files, 'file')} of {branch}
              {index.commit && `, at commit ${index.commit.slice(0, 7)}`}
            </dd>
            {index.commit && index.indexedAt && (
              <>
                <dt>Last change</dt>
                <dd>
                  {formatInstant(index.indexedAt, session.timeZone)}: {counted(index.filesRead, 'file')} read,{' '}
                  {index.filesRemoved.toLocaleString('en-US')} removed
                </dd>
              </>
            )}
            <dt>Searched</dt>
            <dd>{describeSearch(index)}</dd>
            <dt>Read by</dt>
            <dd>
              {index.readers.length > 0
                ? listed(index.readers.map((each) => each.name))
                : "No employee yet. Choose it on an employee's Documents tab"}
            </dd>
            {index.leftOut.length > 0 && (
              <>
                <dt>Left out</dt>
                <dd>
                  <LeftOutFiles {...index} />
                </dd>
              </>
            )}
          </dl>
          {can(session, 'employee.run', teamId) && (
            <div className="row">
              <ActionButton action={() => api('POST /api/v1/repositories/{id}/index', { params: { id } })}>
                Look for changes <span className="unseen">in {name}</span>
              </ActionButton>
            </div>
          )}
        </section>
      )}
    </Loaded>
  );
}
