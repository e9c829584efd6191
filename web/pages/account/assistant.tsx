import type { ReactElement } from 'react';
import { Link } from 'wouter';
import type { AssistantAccess } from '../../../domain/assistants.js';
import { useApi } from '../../data/queries.js';
import { can, useSession } from '../../shell/session.js';
import { CopyField } from '../../ui/copy-field.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { Section } from '../../ui/section.js';
import { useFeatureLock } from '../plans/feature-lock.js';
import { ASSISTANT_WORDS } from '../privacy/assistants.js';
import { TokenForm } from './token-form.js';

function WhatItSees({ access }: { access: AssistantAccess }): ReactElement {
  const owns = can(useSession(), 'organization.manage');
  const { title, meaning } = ASSISTANT_WORDS[access];
  return (
    <Notice tone={access === 'names' ? 'warning' : 'neutral'} title={title}>
      {meaning} {owns ? <Link href="/privacy">Change this on Privacy.</Link> : 'An owner can change this.'}
    </Notice>
  );
}

export function Assistant(): ReactElement {
  const server = useApi('GET /api/v1/assistants', {});
  const lock = useFeatureLock('api');
  const connect = !lock && server.data && server.data.access !== 'off' && (
    <DialogButton label="Connect an assistant" title="Connect an assistant">
      {() => <TokenForm assistantUrl={server.data.url} />}
    </DialogButton>
  );
  return (
    <Section
      title="Your own assistant"
      lead="An assistant that speaks MCP can read your KPIs, their evidence, the board and your inbox, and create tasks as you. It cannot approve."
      actions={connect}
    >
      <Loaded query={server}>
        {({ url, access }) =>
          lock ? (
            <p className="soft">It needs an API token, which this plan does not have.</p>
          ) : (
            <div className="stack">
              {access !== 'off' && <CopyField label="MCP server address" value={url} />}
              <WhatItSees access={access} />
            </div>
          )
        }
      </Loaded>
    </Section>
  );
}
