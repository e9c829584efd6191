import type { ReactElement } from 'react';
import { DIALS } from '../../../domain/actions/gate.js';
import { TASK_TYPES } from '../../../domain/board/tasks.js';
import { capitalized } from '../../../domain/report/words.js';
import { Button } from '../../ui/button.js';
import { Choice } from '../../ui/choice.js';
import { Field } from '../../ui/field.js';
import { SelectField } from '../../ui/select-field.js';
import { STAGES } from '../autonomy/stages.js';
import { type SeatPlan, type Shelf, skillName } from './shelf.js';
import { SkillSuggestions } from './skill-suggestions.js';

interface Props {
  shelf: Shelf;
  seat: SeatPlan;
  onChange(seat: SeatPlan): void;
}

function toggled<Item>(list: Item[], item: Item): Item[] {
  return list.includes(item) ? list.filter((each) => each !== item) : [...list, item];
}

function SeatSkills({ shelf, seat, onChange }: Props): ReactElement {
  const { role, skills } = seat;
  // One that has left the library stays in view, so that it can be taken off.
  const ids = [...new Set([...shelf.skills.flatMap(({ id, locked }) => (locked ? [] : id)), ...skills])];
  return (
    <>
      <fieldset>
        <legend>Skills from the library</legend>
        <div className="choices">
          {ids.map((id) => (
            <Choice
              key={id}
              label={skillName(shelf, id)}
              checked={skills.includes(id)}
              onChange={() => onChange({ ...seat, skills: toggled(skills, id) })}
            />
          ))}
        </div>
      </fieldset>
      <SkillSuggestions
        role={role}
        chosen={skills}
        onAdd={(added) => onChange({ ...seat, skills: [...skills, ...added] })}
      />
    </>
  );
}

export function SeatEditor({ onRemove, ...props }: Props & { onRemove(): void }): ReactElement {
  const { shelf, seat, onChange } = props;
  const { role, folder, dial, handles, skills } = seat;
  return (
    <fieldset className="card form" aria-label={`Seat: ${role || 'new'}`}>
      <div className="fields">
        <Field
          label="Role"
          required
          maxLength={120}
          value={role}
          onChange={({ target }) => onChange({ ...seat, role: target.value })}
        />
        <SelectField
          label="Who can fill it"
          value={folder ?? ''}
          options={[['', 'A person'], ...shelf.folders.map((each) => [each.folder, `An AI: ${each.title}`] as const)]}
          onChange={({ target: { value } }) =>
            onChange({ ...seat, folder: value || null, skills: value ? skills : [] })
          }
        />
        {folder && (
          <SelectField
            label="Autonomy"
            hint="A hire starts no freer than its training allows."
            value={dial}
            options={DIALS.map((each) => [each, STAGES[each].title])}
            onChange={({ target }) => onChange({ ...seat, dial: target.value as SeatPlan['dial'] })}
          />
        )}
      </div>
      <fieldset>
        <legend>Tasks that it takes</legend>
        <div className="choices">
          {TASK_TYPES.map((type) => (
            <Choice
              key={type}
              label={capitalized(type)}
              checked={handles.includes(type)}
              onChange={() => onChange({ ...seat, handles: toggled(handles, type) })}
            />
          ))}
        </div>
      </fieldset>
      {folder && <SeatSkills {...props} />}
      <div>
        <Button look="quiet" onClick={onRemove}>
          Remove the seat
        </Button>
      </div>
    </fieldset>
  );
}
