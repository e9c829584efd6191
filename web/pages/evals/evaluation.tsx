import type { ReactElement, ReactNode } from 'react';
import { generalProblems } from '../../../domain/evals/verdict.js';
import type { ReplyOf } from '../../data/api.js';
import { POLL_MS, useApi } from '../../data/queries.js';
import { formatSpent } from '../../format/spend.js';
import { Markdown } from '../../report/markdown.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { Status } from '../../ui/status.js';
import { countsInWords, PART_WORDS, STATUS_WORDS } from './eval-words.js';

type Result = ReplyOf<'GET /api/v1/evaluations/{id}'>['results'][number];

const ORIGIN_WORDS: Record<Result['origin'], string> = {
  own: '',
  example: ' · From a decision',
  earlier: ' · Edited or deleted by this change, and run as it was',
  retired: ' · Edited or deleted by this change',
};

function CaseItem({ result: { title, part, origin, status, reasons, output } }: { result: Result }): ReactElement {
  return (
    <li className="item">
      <div>
        <strong>{title}</strong>
        {reasons.map((reason, index) => (
          <p key={index} className={status === 'skipped' ? 'soft' : undefined}>
            {reason}
          </p>
        ))}
        <small>{PART_WORDS[part] + ORIGIN_WORDS[origin]}</small>
      </div>
      {output && (
        <DialogButton label="Draft" about={`of ${title}`} look="quiet" title={title} shape="drawer">
          {() => <Markdown text={output} />}
        </DialogButton>
      )}
      <Status tone={STATUS_WORDS[status].tone}>{STATUS_WORDS[status].word}</Status>
    </li>
  );
}

function Cases({ label, results }: { label: string; results: Result[] }): ReactNode {
  if (results.length === 0) return null;
  return (
    <ul className="list cases" aria-label={label}>
      {results.map((result) => (
        <CaseItem key={`${result.id} ${result.part} ${result.origin}`} result={result} />
      ))}
    </ul>
  );
}

/** One run of a set of cases, as it goes on: the verdict, and then each case, the failures first. */
export function Evaluation({ id }: { id: string }): ReactElement {
  const query = useApi(
    'GET /api/v1/evaluations/{id}',
    { params: { id } },
    ({ finishedAt }) => !finishedAt && POLL_MS.live,
  );
  return (
    <Loaded query={query}>
      {({ status, counts, total, results, problems, spend, finishedAt }) => {
        const isUntested = status === 'passed' && counts.passed + counts.failed === 0;
        const { word, tone } = isUntested
          ? ({ word: 'Nothing was tested', tone: 'neutral' } as const)
          : STATUS_WORDS[status];
        const failures = results.filter((each) => each.status === 'failed');
        const rest = results.filter((each) => each.status !== 'failed');
        const general = generalProblems(problems, results);
        const counted = total === 0 ? 'It has no cases' : countsInWords(counts);
        const progress = finishedAt ? `${counted}.` : `${results.length} of ${total} done.`;
        return (
          <div className="evaluation">
            <Notice tone={tone} title={word}>
              {[progress, ...general, spend.calls > 0 ? `It used ${formatSpent(spend)}.` : ''].join(' ')}
            </Notice>
            <Cases label="Failed cases" results={failures} />
            {failures.length > 0 && rest.length > 0 ? (
              <details>
                <summary>The other cases</summary>
                <Cases label="Cases" results={rest} />
              </details>
            ) : (
              <Cases label="Cases" results={rest} />
            )}
          </div>
        );
      }}
    </Loaded>
  );
}
