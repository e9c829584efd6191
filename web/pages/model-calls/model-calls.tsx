import { type ReactElement, type ReactNode, useState } from 'react';
import { counted } from '../../../domain/report/words.js';
import { formatDuration } from '../../format/dates.js';
import { formatSpent } from '../../format/spend.js';
import { Section } from '../../ui/section.js';
import { Status } from '../../ui/status.js';
import { spelledOut } from '../audit/describe-change.js';
import { Transcript } from './transcript.js';
import { type CalledRun, type ModelCall, spentOn, useModelCalls } from './use-model-calls.js';

const LOOKS = {
  sending: ['active', 'Waiting'],
  answered: ['good', 'Answered'],
  unusable: ['warning', 'Not usable'],
  failed: ['bad', 'Failed'],
  unknown: ['warning', 'End unknown'],
} as const;

function Call({ runId, call }: { runId: string; call: ModelCall }): ReactElement {
  const [open, setOpen] = useState(false);
  const [tone, word] = LOOKS[call.status];
  const { estimated, durationMs } = call;
  const figures = [
    (estimated ? 'about ' : '') + formatSpent(spentOn([call])),
    durationMs !== null && formatDuration(durationMs),
  ];
  return (
    <li>
      <details className="model-call" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          <span>
            {spelledOut(call.step)} <span className="soft">· {call.model}</span>
          </span>
          <small className="number">{figures.filter(Boolean).join(' · ')}</small>
          <Status tone={tone}>{word}</Status>
        </summary>
        {open && <Transcript key={call.status} runId={runId} call={call} />}
      </details>
    </li>
  );
}

/** Nothing for a run that called no model. */
export function ModelCalls({ run }: { run: CalledRun }): ReactNode {
  const calls = useModelCalls(run);
  if (calls.length === 0) return null;
  return (
    <Section
      title="What the model saw"
      lead={`${counted(calls.length, 'call')} · ${formatSpent(spentOn(calls))}. Open one to read it as it was sent, with placeholders for the names.`}
    >
      <ol className="list">
        {calls.map((call) => (
          <Call key={call.id} runId={run.id} call={call} />
        ))}
      </ol>
    </Section>
  );
}
