import { type ReactElement, useState } from 'react';
import { Link, useLocation, useParams } from 'wouter';
import { api } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { NoPage } from '../../shell/no-page.js';
import { useSearch } from '../../shell/use-search.js';
import { Button } from '../../ui/button.js';
import { Field } from '../../ui/field.js';
import { Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { FeatureNotice } from '../plans/feature-lock.js';
import { DivisionEditor } from './division-editor.js';
import { SeatEditor } from './seat-editor.js';
import { type Definition, newOffering, newSeat, type Shelf, type TeamDefinition, type Template } from './shelf.js';
import { Versions } from './versions.js';

function TeamEditor(props: {
  shelf: Shelf;
  definition: TeamDefinition;
  onChange(next: TeamDefinition): void;
}): ReactElement {
  const { shelf, definition, onChange } = props;
  const { seats } = definition;
  return (
    <>
      {seats.map((seat, at) => (
        <SeatEditor
          key={seat.key}
          {...{ shelf, seat }}
          onChange={(next) => onChange({ ...definition, seats: seats.with(at, next) })}
          onRemove={() => onChange({ ...definition, seats: seats.toSpliced(at, 1) })}
        />
      ))}
      <div>
        <Button onClick={() => onChange({ ...definition, seats: [...seats, newSeat()] })}>Add a seat</Button>
      </div>
    </>
  );
}

function Builder({ shelf, start, edited }: { shelf: Shelf; start: Definition; edited?: Template }): ReactElement {
  const [, navigate] = useLocation();
  const [definition, define] = useState(start);
  // The version that was opened, and not one that a refresh has brought since.
  const [basedOn] = useState(edited?.version ?? 0);
  const save = (): Promise<unknown> =>
    edited
      ? api('PUT /api/v1/chart-templates/{id}', { params: { id: edited.id }, body: { definition, basedOn } })
      : api('POST /api/v1/chart-templates', { body: { definition } });
  const cancel = (
    <Link className="button quiet" href="/templates">
      Cancel
    </Link>
  );
  return (
    <Page
      title={edited ? edited.definition.name : `New ${definition.kind} template`}
      eyebrow="Templates"
      lead={edited && 'Saving changes no team. Each owner reads what would change, and chooses whether to take it.'}
    >
      <FeatureNotice feature="custom_templates" />
      <Form
        submit={edited ? `Save as version ${basedOn + 1}` : 'Save'}
        action={save}
        onDone={() => navigate('/templates')}
        others={cancel}
      >
        <div className="fields">
          <Field
            label="Name"
            required
            maxLength={120}
            value={definition.name}
            onChange={({ target }) => define({ ...definition, name: target.value })}
          />
          <Field
            label="Description"
            maxLength={500}
            value={definition.description}
            onChange={({ target }) => define({ ...definition, description: target.value })}
          />
        </div>
        {definition.kind === 'team' ? (
          <TeamEditor shelf={shelf} definition={definition} onChange={define} />
        ) : (
          <DivisionEditor shelf={shelf} definition={definition} onChange={define} />
        )}
      </Form>
      {edited && <Versions shelf={shelf} template={edited} onLoad={define} />}
    </Page>
  );
}

function blank(kind: string | null): Definition {
  const words = { name: '', description: '' };
  return kind === 'division'
    ? { kind, ...words, offerings: [newOffering()], links: [] }
    : { kind: 'team', ...words, seats: [newSeat()] };
}

export function BuilderPage(): ReactElement {
  const { id } = useParams<{ id: string }>();
  const search = useSearch();
  return (
    <Loaded query={useApi('GET /api/v1/chart-templates', {})}>
      {(shelf) => {
        const edited = shelf.items.find((each) => each.id === id && each.origin === 'own');
        if (edited) return <Builder key={id} shelf={shelf} start={edited.definition} edited={edited} />;
        if (id !== 'new') return <NoPage />;
        const copied = shelf.items.find((each) => each.id === search.get('from'))?.definition;
        return (
          <Builder
            shelf={shelf}
            start={copied ? { ...copied, name: `${copied.name} (copy)` } : blank(search.get('kind'))}
          />
        );
      }}
    </Loaded>
  );
}
