import type { ReactElement } from 'react';
import { Link, useParams } from 'wouter';
import { filePath } from '../../../domain/attachments/text.js';
import { capitalized } from '../../../domain/report/words.js';
import { type ItemOf, useApi, useList } from '../../data/queries.js';
import { useSession } from '../../shell/session.js';
import { useSearch } from '../../shell/use-search.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { Page } from '../../ui/page.js';
import { ShowMore } from '../../ui/show-more.js';
import { originOf } from './file-words.js';
import { Marked } from './marked.js';

type Passage = ItemOf<'GET /api/v1/attachments/{id}/passages'>;

function byPage(passages: Passage[]): Passage[] {
  const pages: Passage[] = [];
  for (const passage of passages) {
    const last = pages.at(-1);
    if (last?.place === passage.place) last.text += passage.text;
    else pages.push({ ...passage });
  }
  return pages;
}

/** A citation opens the text at its passage. */
function FileText({ id }: { id: string }): ReactElement {
  const search = useSearch();
  const from = Number(search.get('from')) || 0;
  const passages = useList('GET /api/v1/attachments/{id}/passages', { params: { id }, query: { from, limit: 20 } });
  return (
    <>
      {from > 0 && (
        <p>
          <Link href={filePath(id)}>Read from the beginning</Link>
        </p>
      )}
      <Loaded query={passages}>
        {(items) =>
          byPage(items).map(({ position, place, scanned, text }) => (
            <section key={position} className="card stack">
              {place && <h2>{capitalized(place)}</h2>}
              {scanned && <small>Read from a picture, so check names and figures against the original.</small>}
              <p className="file-text">
                <Marked text={text} words={search.get('q') ?? ''} />
              </p>
            </section>
          ))
        }
      </Loaded>
      <ShowMore list={passages} />
    </>
  );
}

export function FilePage(): ReactElement {
  const { id } = useParams<{ id: string }>();
  const { timeZone } = useSession();
  const file = useApi('GET /api/v1/attachments/{id}', { params: { id } });
  const { data } = file;
  return (
    <Page
      title={data?.name ?? 'File'}
      eyebrow={<Link href="/files">Files</Link>}
      lead={data && originOf(data, timeZone)}
      actions={
        data?.link && (
          <a className="button" href={data.link} target="_blank" rel="noreferrer">
            Open at its source
          </a>
        )
      }
    >
      <Loaded query={file}>
        {({ reason }) => (
          <div className="stack">
            {reason && <Notice tone="warning">{reason}</Notice>}
            <FileText id={id} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}
