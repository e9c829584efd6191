import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import type { Model } from './model-card.js';
import { ModelForm } from './model-form.js';
import { SignatureFields, signatureOf } from './signature-fields.js';

export function ModelControls({ model }: { model: Model }): ReactElement {
  const { id, name, signature } = model;
  const params = { id };
  return (
    <>
      <DialogButton label="Edit" about={name} title={`Edit ${name}`}>
        {(close) => <ModelForm model={model} onDone={close} />}
      </DialogButton>
      {signature ? (
        <DialogButton label="Unsign" about={name} look="quiet" title={`Take ${name} off the allowlist?`}>
          {(close) => (
            <Form
              submit="Unsign"
              danger
              action={() => api('DELETE /api/v1/models/{id}/signature', { params })}
              onDone={close}
            >
              <p>No further call goes to it, even in a run that is under way. A seat that has it uses its fallback.</p>
            </Form>
          )}
        </DialogButton>
      ) : (
        <DialogButton label="Sign" about={name} look="primary" title={`Put ${name} on the allowlist`}>
          {(close) => (
            <Form
              submit="Sign"
              action={(entries) => api('PUT /api/v1/models/{id}/signature', { params, body: signatureOf(entries) })}
              onDone={close}
            >
              <SignatureFields required />
            </Form>
          )}
        </DialogButton>
      )}
      <DialogButton label="Remove" about={name} look="quiet" title={`Remove ${name}?`}>
        {(close) => (
          <Form submit="Remove" danger action={() => api('DELETE /api/v1/models/{id}', { params })} onDone={close}>
            <p>Cadre forgets its key. Its calls stay on their runs, and on the Cost page.</p>
          </Form>
        )}
      </DialogButton>
    </>
  );
}
