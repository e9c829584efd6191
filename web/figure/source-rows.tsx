import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { counted } from '../../domain/report/words.js';
import { api } from '../data/api.js';
import { Button } from '../ui/button.js';
import { Loaded } from '../ui/loaded.js';
import { Section } from '../ui/section.js';
import type { Input } from './explained.js';
import { useReading } from './reading.js';
import { RowsTable } from './rows-table.js';

const PAGE_ROWS = 15;

const COMBINED = {
  sum: 'The sum of',
  count: 'A count of',
  mean: 'The mean of',
  max: 'The largest of',
  min: 'The smallest of',
};

export function SourceRows({ input, focused }: { input: Input; focused: boolean }): ReactElement {
  const { runId, revision } = useReading();
  const [cursors, setCursors] = useState<string[]>([]);
  const request = {
    params: { id: runId, key: input.key },
    query: { revision, subject: input.subject ?? undefined, cursor: cursors.at(-1), limit: PAGE_ROWS },
  };
  const page = useQuery({
    queryKey: ['rows', request],
    queryFn: () => api('GET /api/v1/runs/{id}/measures/{key}/rows', request),
    placeholderData: keepPreviousData,
    staleTime: 'static', // A revision's evidence never changes.
  });

  const place = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (focused && page.isSuccess) place.current?.focus();
  }, [focused, page.isSuccess]);

  const skipped = cursors.length * PAGE_ROWS;
  const lead = page.data && input.measure && `${COMBINED[input.measure.aggregate]} ${counted(page.data.total, 'row')}.`;
  return (
    <div ref={place} tabIndex={-1}>
      <Section
        level={3}
        title={`Source rows: ${input.label}`}
        lead={page.data?.total === 0 ? (page.data.removed ?? 'No row counts toward it.') : lead}
      >
        <Loaded query={page}>
          {({ items, total, nextCursor }) => (
            <>
              {total > 0 && <RowsTable input={input} rows={items} />}
              {total > PAGE_ROWS && (
                <div className="row apart">
                  <small role="status">
                    Rows {skipped + 1} to {Math.min(skipped + PAGE_ROWS, total)} of {total.toLocaleString('en-US')}
                  </small>
                  <div className="row">
                    <Button disabled={skipped === 0} onClick={() => setCursors(cursors.slice(0, -1))}>
                      Previous
                    </Button>
                    <Button
                      disabled={!nextCursor}
                      onClick={() => nextCursor && !page.isPlaceholderData && setCursors([...cursors, nextCursor])}
                    >
                      Next
                    </Button>
                  </div>
                </div>
              )}
            </>
          )}
        </Loaded>
      </Section>
    </div>
  );
}
