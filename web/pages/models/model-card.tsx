import { type ReactElement, useState } from 'react';
import { formatDollars } from '../../../domain/models/dollars.js';
import { PRESETS, reportsCost } from '../../../domain/models/providers.js';
import { RETENTION_WORDS } from '../../../domain/models/retention.js';
import { isFromEnvironment } from '../../../domain/models/routing.js';
import { counted } from '../../../domain/report/words.js';
import { api } from '../../data/api.js';
import type { ItemOf } from '../../data/queries.js';
import { formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { Notice } from '../../ui/notice.js';
import { Status } from '../../ui/status.js';
import { ModelControls } from './model-controls.js';

export type Model = ItemOf<'GET /api/v1/models'>;

function priceOf({ provider, options: { inputPrice, outputPrice = 0 } }: Model): string {
  if (inputPrice !== undefined)
    return `${formatDollars(inputPrice)} in, ${formatDollars(outputPrice)} out, for a million tokens`;
  return reportsCost(provider) ? 'As the provider reports it' : 'None given, so only token budgets hold it';
}

function describeUse({ embeds, signature, isDefault }: Model): string | false {
  if (!signature) return `No ${embeds ? 'search' : 'employee'} uses it until an owner signs for it.`;
  if (!embeds) return isDefault && 'It serves every seat that has no model of its own.';
  return isDefault
    ? "It embeds every team's code, documents and searches, so that they are found by meaning too."
    : 'It is not in use: one model embeds at a time. Remove or unsign the other to change over.';
}

export function ModelCard({ model, manages }: { model: Model; manages: boolean }): ReactElement {
  const { timeZone } = useSession();
  const [tested, setTested] = useState<{ ok: boolean; message: string }>();
  const { id, name, signature } = model;
  const { retention, retentionDays } = signature ?? {};
  const use = describeUse(model);
  return (
    <section className="card stack model">
      <div className="row apart">
        <h2>{name}</h2>
        <Status tone={signature ? 'good' : 'warning'}>{signature ? 'On the allowlist' : 'Not signed'}</Status>
      </div>
      <dl className="facts">
        <dt>Model</dt>
        <dd>{model.model}</dd>
        <dt>Provider</dt>
        <dd>
          {PRESETS[model.provider].title}, at {new URL(model.url).host}
        </dd>
        <dt>Key</dt>
        <dd>{model.hasKey ? 'Set' : 'None'}</dd>
        <dt>Price</dt>
        <dd>{priceOf(model)}</dd>
        {retention && <dt>Retention</dt>}
        {retention && (
          <dd>
            {RETENTION_WORDS[retention]}
            {retentionDays && ` (${counted(retentionDays, 'day')})`}
          </dd>
        )}
        {signature && <dt>Signed by</dt>}
        {signature && (
          <dd>
            {signature.by}, {signature.at ? formatInstant(signature.at, timeZone) : 'who set it in the environment'}
          </dd>
        )}
      </dl>
      {use && <p className="soft">{use}</p>}
      {tested && <Notice tone={tested.ok ? 'good' : 'bad'}>{tested.message}</Notice>}
      {manages && (
        <div className="row">
          <ActionButton action={() => api('POST /api/v1/models/{id}/test', { params: { id } })} onDone={setTested}>
            Test <span className="unseen">{name}</span>
          </ActionButton>
          {!isFromEnvironment(id) && <ModelControls model={model} />}
        </div>
      )}
    </section>
  );
}
