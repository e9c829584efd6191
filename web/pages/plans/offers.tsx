import type { ReactElement } from 'react';
import { api, type ReplyOf } from '../../data/api.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import { Section } from '../../ui/section.js';

export function Offers({ offers }: Pick<ReplyOf<'GET /api/v1/catalogue'>, 'offers'>): ReactElement {
  return (
    <Section
      title="Offered"
      lead="Skills that an organization has marked public. Nobody else has one until you add it."
    >
      {offers.length === 0 && <p className="soft">None is waiting.</p>}
      <ul className="list contents" aria-label="Offered">
        {offers.map(({ versionId, name, description, version, source, files, renews }) => (
          <li key={versionId} className="item">
            <div>
              <strong>{name}</strong>{' '}
              <span className="soft">
                · Version {version}, from {source.name}
              </span>
              <small>{description}</small>
            </div>
            <DialogButton label={renews ? 'Review the update' : 'Review'} about={name} title={name} shape="wide-modal">
              {(close) => (
                <Form
                  submit={renews ? 'Replace the copy' : 'Add to the catalogue'}
                  action={() => api('POST /api/v1/catalogue/additions', { body: { versionId } })}
                  onDone={close}
                >
                  <p>Every organization will be able to read these files, and to prompt its employees with them.</p>
                  {Object.entries(files).map(([path, text]) => (
                    <div key={path} className="stack">
                      <h3>{path}</h3>
                      <pre className="offered-file">{text}</pre>
                    </div>
                  ))}
                </Form>
              )}
            </DialogButton>
          </li>
        ))}
      </ul>
    </Section>
  );
}
