import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { wordsMatched } from '../../../domain/attachments/words.js';
import { type CodeHit, cite, codePath } from '../../../domain/search/citation.js';
import { useApi } from '../../data/queries.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { CodeLines } from './code-lines.js';

const LINES_SHOWN = 6;

/** From just above the line that has the most of the words. */
function excerptOf({ firstLine, text }: CodeHit, words: string): Pick<CodeHit, 'firstLine' | 'text'> {
  const lines = text.split('\n');
  const scores = lines.map((line) => wordsMatched(line, words).length);
  const from = Math.max(0, Math.min(scores.indexOf(Math.max(...scores)) - 1, lines.length - LINES_SHOWN));
  return { firstLine: firstLine + from, text: lines.slice(from, from + LINES_SHOWN).join('\n') };
}

export function CodeResults({ teamId, words }: { teamId: string; words: string }): ReactElement {
  // It is not read again by itself, since each search may be a call to a model.
  const hits = useApi('GET /api/v1/teams/{id}/code', { params: { id: teamId }, query: { q: words } }, () => false);
  const telling = words.replace(/(?<!\S)\S{1,3}(?!\S)/g, '').trim() || words;
  return (
    <Loaded query={hits}>
      {({ items, byMeaning }) =>
        items.length === 0 ? (
          <Empty title="Nothing found">No file has any of those words. Try the name of a function or a file.</Empty>
        ) : (
          <>
            <small>{byMeaning ? 'Found by words and by meaning.' : 'Found by words alone.'}</small>
            <ul className="list" aria-label="Code found">
              {items.map((hit) => (
                <li key={cite(hit)} className="stack">
                  <h2 className="file-name">
                    <Link href={codePath(hit)}>{cite(hit)}</Link>
                  </h2>
                  <CodeLines chunks={[excerptOf(hit, telling)]} words={telling} />
                </li>
              ))}
            </ul>
          </>
        )
      }
    </Loaded>
  );
}
