import { type ReactElement, type ReactNode, useState } from 'react';
import { api } from '../../data/api.js';
import { POLL_MS, useApi } from '../../data/queries.js';
import { ActionButton } from '../../ui/action-button.js';
import { CopyField } from '../../ui/copy-field.js';
import { Section } from '../../ui/section.js';
import { Status } from '../../ui/status.js';

function Code({ code }: { code: string }): ReactElement {
  return (
    <div className="card stack">
      <p>In Slack, open the Cadre app and send it this code as a direct message. It works once, for 15 minutes.</p>
      <CopyField label="Your code" value={code} />
      <p className="soft">Give it to nobody: whoever sends it can ask and decide as you.</p>
    </div>
  );
}

export function SlackLink(): ReactNode {
  const [code, setCode] = useState<string>();
  const { data } = useApi('GET /api/v1/me/slack', {}, ({ link }) => (code && !link ? POLL_MS.live : POLL_MS.calm));
  if (!data?.listening && !data?.link) return null;

  const { link } = data;
  const action = link ? (
    <ActionButton action={() => api('DELETE /api/v1/me/slack')} onDone={() => setCode(undefined)}>
      Unlink <span className="unseen">Slack</span>
    </ActionButton>
  ) : (
    <ActionButton action={() => api('POST /api/v1/me/slack/code')} onDone={(made) => setCode(made.code)}>
      {code ? 'New code' : 'Link Slack'}
    </ActionButton>
  );
  return (
    <Section
      title="Slack"
      lead="Once you are linked, you can ask in private and decide what waits for you there."
      actions={action}
    >
      {link && (
        <p role="status">
          <Status tone="good">Linked</Status> as {link.memberName ?? link.member}
        </p>
      )}
      {!link && code && <Code code={code} />}
    </Section>
  );
}
