import { type ReactElement, useMemo } from 'react';
import { lexReport } from '../../../domain/report/lex.js';
import type { Results, Trends } from '../../data/api.js';
import { ReadingContext } from '../../figure/reading.js';
import { Blocks } from '../../report/blocks.js';
import { sectionsOf } from '../../report/tokens.js';
import { Section } from '../../ui/section.js';
import { AnswerCard } from './answer-card.js';
import { DataQuality } from './data-quality.js';
import { FlagList } from './flag-list.js';

/** These sections of the report are drawn from the results instead, here or on the Scorecard page. */
const DRAWN = ['At a glance', 'Flags', 'Scorecard'];

interface Props {
  employeeId: string;
  results: Results;
  trends: Trends;
  notes: Results['dataQuality'];
}

export function Brief({ employeeId, results, trends, notes }: Props): ReactElement {
  const sections = useMemo(() => sectionsOf(lexReport(results.report ?? '')), [results.report]);
  return (
    <ReadingContext value={results}>
      <ul className="answers">
        {results.answers.map((answer) => (
          <AnswerCard key={answer.key} answer={answer} results={results} trends={trends} />
        ))}
      </ul>
      <div className="columns">
        <FlagList employeeId={employeeId} flags={results.flags} />
        <div className="stack loose aside">
          {sections
            .filter(({ title }) => !DRAWN.includes(title))
            .map(({ title, tokens }) => (
              <Section key={title} title={title}>
                <div className="card prose">
                  <Blocks tokens={tokens} />
                </div>
              </Section>
            ))}
          <DataQuality notes={notes} basis={results.basis} />
        </div>
      </div>
    </ReadingContext>
  );
}
