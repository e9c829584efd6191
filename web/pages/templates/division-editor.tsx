import type { ReactElement } from 'react';
import { Button } from '../../ui/button.js';
import { SelectField } from '../../ui/select-field.js';
import { TYPE_OPTIONS } from '../tasks/task-words.js';
import { OfferingEditor } from './offering-editor.js';
import { type DivisionDefinition, newOffering, type OfferingPlan, type Shelf } from './shelf.js';

interface Props {
  shelf: Shelf;
  definition: DivisionDefinition;
  onChange(definition: DivisionDefinition): void;
}

const INTAKES: [string, string][] = [
  ['auto', 'Automatic'],
  ['triage', 'Triage'],
];

export function DivisionEditor({ shelf, definition, onChange }: Props): ReactElement {
  const { offerings, links } = definition;
  const teams = offerings.flatMap((each) => each.teams).map(({ key, name }) => [key, name || 'A new team'] as const);
  const [from, to] = teams.map(([key]) => key);
  const setLinks = (next: DivisionDefinition['links']): void => onChange({ ...definition, links: next });

  /** A team's links go with it. */
  function setOfferings(next: OfferingPlan[]): void {
    const keys = next.flatMap((each) => each.teams.map(({ key }) => key));
    const kept = links.filter((link) => keys.includes(link.from) && keys.includes(link.to));
    onChange({ ...definition, offerings: next, links: kept });
  }
  const columns = [
    ['from', 'When the team', teams],
    ['carries', 'Finishes a', TYPE_OPTIONS],
    ['to', 'Then the team', teams],
    ['creates', 'Gets a', TYPE_OPTIONS],
    ['intake', 'Intake', INTAKES],
  ] as const;

  return (
    <>
      {offerings.map((offering, at) => (
        <OfferingEditor
          key={offering.key}
          {...{ shelf, offering }}
          onChange={(next) => setOfferings(offerings.with(at, next))}
          onRemove={() => setOfferings(offerings.toSpliced(at, 1))}
        />
      ))}
      {links.map((link, at) => (
        <fieldset key={at} className="card fields editor-row" aria-label={`Link ${at + 1}`}>
          {columns.map(([field, label, options]) => (
            <SelectField
              key={field}
              {...{ label, options }}
              value={link[field]}
              onChange={({ target }) => setLinks(links.with(at, { ...link, [field]: target.value }))}
            />
          ))}
          <Button look="quiet" onClick={() => setLinks(links.toSpliced(at, 1))}>
            Remove the link
          </Button>
        </fieldset>
      ))}
      <div className="row">
        <Button onClick={() => setOfferings([...offerings, newOffering()])}>Add a product or service</Button>
        {from && to && (
          <Button onClick={() => setLinks([...links, { from, to, carries: 'story', creates: 'test', intake: 'auto' }])}>
            Add a link
          </Button>
        )}
      </div>
    </>
  );
}
