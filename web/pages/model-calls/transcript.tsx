import type { ReactElement } from 'react';
import { PLACEHOLDER } from '../../../domain/redaction/placeholders.js';
import { useApi } from '../../data/queries.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import type { ModelCall } from './use-model-calls.js';

function MaskedText({ text }: { text: string }): ReactElement {
  return (
    <p className="masked">
      {text.split(PLACEHOLDER).map((piece, index) => (index % 2 ? <mark key={index}>{piece}</mark> : piece))}
    </p>
  );
}

function tokensOf({ inputTokens, cachedTokens, outputTokens, estimated }: ModelCall): string {
  const [input, cached, output] = [inputTokens, cachedTokens, outputTokens].map((n) => n.toLocaleString('en-US'));
  const counts = `${input} tokens in${cachedTokens > 0 ? `, ${cached} of them cached,` : ''} and ${output} out`;
  return estimated ? `Its provider gave no count, so the budgets take it as ${counts}.` : `${counts}.`;
}

export function Transcript({ runId, call }: { runId: string; call: ModelCall }): ReactElement {
  const params = { id: runId, callId: call.id };
  return (
    <Loaded query={useApi('GET /api/v1/runs/{id}/model-calls/{callId}', { params }, () => false)}>
      {({ transcript, request }) => (
        <div className="stack">
          <p className="soft">
            Sent to {call.connection}. {tokensOf(call)}
          </p>
          {call.problem && <Notice tone="warning">{call.problem}</Notice>}
          {transcript.map(({ title, text }, index) => (
            <div key={index} className="card">
              <h3>{title}</h3>
              <MaskedText text={text} />
            </div>
          ))}
          {request && (
            <details>
              <summary>The request, byte for byte</summary>
              <MaskedText text={request} />
            </details>
          )}
        </div>
      )}
    </Loaded>
  );
}
