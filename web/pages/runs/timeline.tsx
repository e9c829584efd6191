import { Circle, CircleCheck, CircleMinus, CircleX, LoaderCircle } from 'lucide-react';
import type { ReactElement } from 'react';
import { counted } from '../../../domain/report/words.js';
import type { ReplyOf } from '../../data/api.js';
import { inPortalWords } from '../../format/advice.js';
import { formatDuration } from '../../format/dates.js';
import { formatSpent } from '../../format/spend.js';
import { spentOn, useModelCalls } from '../model-calls/use-model-calls.js';
import { stepTitle } from './run-words.js';

const LOOKS = {
  pending: { tone: 'neutral', word: 'Not started', Icon: Circle },
  running: { tone: 'active', word: 'Running', Icon: LoaderCircle },
  completed: { tone: 'good', word: 'Done', Icon: CircleCheck },
  failed: { tone: 'bad', word: 'Failed', Icon: CircleX },
  skipped: { tone: 'neutral', word: 'Skipped', Icon: CircleMinus },
};

export function Timeline({ run, steps }: Pick<ReplyOf<'GET /api/v1/runs/{id}'>, 'run' | 'steps'>): ReactElement {
  const calls = useModelCalls(run);
  return (
    <ol className="timeline" aria-label="Steps">
      {steps.map(({ name, status, outcome, attempts, durationMs }) => {
        const { tone, word, Icon } = LOOKS[status];
        const took = status !== 'skipped' && durationMs !== null && formatDuration(durationMs);
        const own = calls.filter(({ activity, key }) => activity === name || key === name);
        return (
          <li key={name} className={tone}>
            <Icon className={status === 'running' ? 'spinning' : undefined} />
            <div>
              <h3>{stepTitle(name, run.trigger)}</h3>
              {outcome && <p>{inPortalWords(outcome)}</p>}
              {own.length > 0 && (
                <p>
                  {counted(own.length, 'model call')} · {formatSpent(spentOn(own))}
                </p>
              )}
            </div>
            <small className="number">
              {[word, attempts > 1 && `attempt ${attempts}`, took].filter(Boolean).join(' · ')}
            </small>
          </li>
        );
      })}
    </ol>
  );
}
