import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { api } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { can, useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Empty } from '../../ui/empty.js';
import { Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { Section } from '../../ui/section.js';
import { SelectField } from '../../ui/select-field.js';
import { Status } from '../../ui/status.js';
import { GATE_WORDS } from '../actions/action-words.js';
import type { TabProps } from '../employee/profile.js';
import { gistOf, type SeatTool, standingOf } from './tool-words.js';

const TIERS: [SeatTool['tier'], string][] = [
  ['approval', 'Wait for approval'],
  ['notify', 'Go ahead, and tell the approvers'],
  ['auto', 'Go ahead'],
];

function Row({ tool, profile, configurable }: TabProps & { tool: SeatTool }): ReactElement {
  const { name, server, assigned, state, risk, tier, outcome } = tool;
  const params = { id: profile.id, toolId: tool.id };
  const inUse = assigned && state === 'ready';
  const grants = can(useSession(), 'autonomy.set', profile.teamId) && inUse && (risk === 'draft' || risk === 'publish');
  const { tone, word } = standingOf(tool);
  return (
    <li>
      <div>
        <strong>{name}</strong> <span className="soft">on {server}</span>
        <p className="soft">{gistOf(tool)}</p>
        {inUse && <small>At the gate: {GATE_WORDS[outcome].word.toLowerCase()}</small>}
      </div>
      <Status tone={tone}>{word}</Status>
      {grants && (
        <DialogButton label="Grant" about={name} title={`Calls of ${name}`} look="quiet">
          {(close) => (
            <Form
              submit="Save"
              onDone={close}
              action={({ text }) =>
                api('PUT /api/v1/employees/{id}/tools/{toolId}/grant', {
                  params,
                  body: { tier: text('tier') as typeof tier },
                })
              }
            >
              <SelectField
                label="Its calls"
                name="tier"
                options={TIERS}
                defaultValue={tier}
                hint="Within its dial. A call that follows text from outside always waits."
              />
            </Form>
          )}
        </DialogButton>
      )}
      {configurable && (
        <ActionButton
          action={() => api('PUT /api/v1/employees/{id}/tools/{toolId}', { params, body: { assigned: !assigned } })}
        >
          {assigned ? 'Take away' : 'Give'} <span className="unseen">{name}</span>
        </ActionButton>
      )}
    </li>
  );
}

export function SeatTools(props: TabProps): ReactElement {
  const manages = can(useSession(), 'keys.manage');
  const query = useApi('GET /api/v1/employees/{id}/tools', { params: { id: props.profile.id } });
  const list = (label: string, tools: SeatTool[]): ReactElement => (
    <ul className="list tools" aria-label={label}>
      {tools.map((tool) => (
        <Row key={tool.id} tool={tool} {...props} />
      ))}
    </ul>
  );
  return (
    <Loaded query={query}>
      {({ items }) => {
        const [own, others] = [items.filter(({ assigned }) => assigned), items.filter(({ assigned }) => !assigned)];
        const offered = props.configurable && others.length > 0;
        return (
          <>
            <Section
              title="Its tools"
              lead="It reads with them as it works. Any other call goes through the gate."
              actions={
                manages && (
                  <Link className="button quiet" href="/tools">
                    Servers and risks
                  </Link>
                )
              }
            >
              {own.length > 0 ? (
                list('Its tools', own)
              ) : (
                <Empty title="It has no tools">
                  {offered
                    ? 'Give it the few that its work needs.'
                    : "An owner adds a server on the Tools page. Then its team's owner gives it tools here."}
                </Empty>
              )}
            </Section>
            {offered && <Section title="Other tools">{list('Other tools', others)}</Section>}
          </>
        );
      }}
    </Loaded>
  );
}
