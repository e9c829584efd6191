import type { ReactElement } from 'react';
import { Link, useParams } from 'wouter';
import { useApi, useList } from '../../data/queries.js';
import { useSearch } from '../../shell/use-search.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { Page } from '../../ui/page.js';
import { ShowMore } from '../../ui/show-more.js';
import { CodeLines } from './code-lines.js';

/** A citation opens the file at its lines. */
export function CodeFilePage(): ReactElement {
  const { id } = useParams<{ id: string }>();
  const search = useSearch();
  const [path, commit] = [search.get('path') ?? '', search.get('commit')];
  const cited = search.get('lines')?.split('-').map(Number) ?? [];
  const from = search.has('whole') ? 1 : cited[0] || 1;
  const chunks = useList('GET /api/v1/repositories/{id}/file', { params: { id }, query: { path, from, limit: 20 } });
  const repository = useApi('GET /api/v1/repositories', {}).data?.items.find((each) => each.id === id);
  const now = chunks.data?.[0]?.commit;
  return (
    <Page
      title={path.split('/').at(-1) || 'File'}
      eyebrow={<Link href={`/code/${repository?.teamId ?? ''}`}>Code</Link>}
      lead={<span className="file-text">{repository ? `${repository.name}/${path}` : path}</span>}
    >
      <div className="stack">
        {commit && now && now !== commit && (
          <Notice tone="neutral">
            These lines were cited at commit {commit.slice(0, 7)}. The file is shown at {now.slice(0, 7)}, so they may
            have changed or moved.
          </Notice>
        )}
        {from > 1 && (
          <p>
            <Link href={`/repositories/${id}/file?${search}&whole`}>Read from the beginning</Link>
          </p>
        )}
        <Loaded query={chunks}>{(items) => <CodeLines chunks={items} cited={cited} />}</Loaded>
        <ShowMore list={chunks} />
      </div>
    </Page>
  );
}
