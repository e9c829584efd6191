import { type ReactElement, useEffect, useRef } from 'react';
import type { Results } from '../../data/api.js';
import { ReadingContext } from '../../figure/reading.js';
import { Markdown } from '../../report/markdown.js';
import { Section } from '../../ui/section.js';

export function RunReport({ results, report }: { results: Results; report: string }): ReactElement {
  const place = useRef<HTMLDivElement>(null);

  // The browser looked for the fragment before the report was there, and the shell then scrolls a new page to its top.
  useEffect(() => {
    if (location.hash === '#brief') requestAnimationFrame(() => place.current?.scrollIntoView());
  }, []);

  return (
    <div id="brief" ref={place}>
      <Section title="The brief">
        <ReadingContext value={results}>
          <div className="card document">
            <Markdown text={report} />
          </div>
        </ReadingContext>
      </Section>
    </div>
  );
}
