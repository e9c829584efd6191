import type { ReactElement } from 'react';
import type { Aim } from '../../../domain/memory/memory.js';
import type { SubjectKind } from '../../../domain/names.js';
import { useApi } from '../../data/queries.js';
import { SelectField } from '../../ui/select-field.js';
import type { Profile } from '../employee/profile.js';
import type { Purpose } from './memory-words.js';

type Option = readonly [value: string, label: string];

interface Props {
  profile: Profile;
  purpose: Purpose;
  aim: Aim;
  onChange(aim: Aim): void;
}

function mattersOf({ rules, scorecard }: Profile, purpose: Purpose): Option[] {
  const flags = Object.entries(rules).map(([key, { title }]): Option => [`rule ${key}`, `Flag: ${title}`]);
  const kpis = Object.entries(scorecard.kpis)
    .filter(([key, { ratedBy }]) =>
      purpose === 'suppress' ? Object.values(rules).some(({ kpi }) => kpi === key) : !ratedBy || purpose === 'context',
    )
    .map(([key, { label }]): Option => [`kpi ${key}`, `KPI: ${label}`]);
  if (purpose === 'priority') return [['', 'Choose a flag'], ...flags];
  if (purpose === 'target' || purpose === 'thresholds') return [['', 'Choose a KPI'], ...kpis];
  return [['', 'Anything'], ...flags, ...kpis];
}

/** Undefined where any kind of subject fits, and null where none does. */
function kindOf({ rules, scorecard }: Profile, { rule, kpi }: Aim): SubjectKind | null | undefined {
  if (rule) return rules[rule]?.each ?? null;
  return kpi ? (scorecard.kpis[kpi]?.per?.subject ?? null) : undefined;
}

/** As much of an aim as the purpose can take. */
export function fitted(profile: Profile, purpose: Purpose, aim: Aim): Aim {
  const offers = (value: string): boolean => mattersOf(profile, purpose).some(([each]) => each === value);
  const rule = offers(`rule ${aim.rule}`) ? aim.rule : null;
  const wanted = aim.kpi ?? profile.rules[aim.rule ?? '']?.kpi ?? null;
  const matter = { ...aim, rule, kpi: !rule && offers(`kpi ${wanted}`) ? wanted : null };
  const kind = kindOf(profile, matter);
  return kind === undefined || kind === aim.subjectKind ? matter : { ...matter, subject: null, subjectKind: null };
}

export function AimFields({ profile, purpose, aim, onChange }: Props): ReactElement {
  const scored = useApi('GET /api/v1/employees/{id}/scorecard', { params: { id: profile.id } }, () => false);
  const kind = kindOf(profile, aim);
  const named = [...(scored.data?.results?.metrics ?? []), aim].filter(
    ({ subjectKind }) => subjectKind && (kind === undefined || kind === subjectKind),
  );
  const subjects = new Map(
    named.map(({ subject, subjectKind }) => [`${subjectKind} ${subject}`, `${subject} (${subjectKind})`]),
  );

  function chooseMatter(value: string): void {
    const [type, key = null] = value.split(' ');
    onChange({ ...aim, rule: type === 'rule' ? key : null, kpi: type === 'kpi' ? key : null });
  }
  function chooseSubject(value: string): void {
    const { subject = null, subjectKind = null } =
      named.find((each) => `${each.subjectKind} ${each.subject}` === value) ?? {};
    onChange({ ...aim, subject, subjectKind });
  }

  return (
    <div className="fields">
      <SelectField
        label="About"
        options={mattersOf(profile, purpose)}
        required={purpose !== 'context' && purpose !== 'suppress'}
        value={aim.rule ? `rule ${aim.rule}` : aim.kpi ? `kpi ${aim.kpi}` : ''}
        onChange={({ target }) => chooseMatter(target.value)}
      />
      {kind !== null && (
        <SelectField
          label="For"
          options={[['', kind ? `Every ${kind}` : 'Everyone'], ...[...subjects].sort(([a], [b]) => a.localeCompare(b))]}
          value={aim.subject ? `${aim.subjectKind} ${aim.subject}` : ''}
          onChange={({ target }) => chooseSubject(target.value)}
        />
      )}
    </div>
  );
}
