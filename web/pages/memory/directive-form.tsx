import { type ReactElement, useState } from 'react';
import type { Aim } from '../../../domain/memory/memory.js';
import { capitalized } from '../../../domain/report/words.js';
import { PRIORITIES, type Priority } from '../../../domain/results.js';
import { api } from '../../data/api.js';
import { todayIn } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { SelectField } from '../../ui/select-field.js';
import { TextArea } from '../../ui/text-area.js';
import { BandFields, thresholdsOf } from '../employee/band-fields.js';
import type { Profile } from '../employee/profile.js';
import { AimFields, fitted } from './aim-fields.js';
import { mayDirect } from './may-direct.js';
import { type Directive, type Insight, PURPOSES, type Purpose, purposeOf } from './memory-words.js';

const ANYTHING: Aim = { rule: null, kpi: null, subject: null, subjectKind: null };

interface Props {
  profile: Profile;
  edits?: Directive;
  promotes?: Insight & { text: string };
  onDone(): void;
}

export function DirectiveForm({ profile, edits, promotes, onDone }: Props): ReactElement {
  const session = useSession();
  // The version that the fields were filled from. If somebody saves another meanwhile, the server refuses this one.
  const [version = 0] = useState(edits?.version);
  const [purpose, setPurpose] = useState<Purpose>(edits ? purposeOf(edits) : 'context');
  const [chosen, setAim] = useState<Aim>(edits ?? promotes ?? ANYTHING);
  const aim = fitted(profile, purpose, chosen);
  const { scale, kpis } = profile.scorecard;
  const kpi = kpis[aim.kpi ?? ''];
  const best = scale[0]?.rating as string;
  const grades = purpose === 'target' ? scale.slice(0, 1) : purpose === 'thresholds' ? scale.slice(0, -1) : [];
  const own =
    edits?.kpi === aim.kpi && (edits.target ? { ...kpi?.thresholds, [best]: edits.target } : edits.thresholds);

  function save(entries: Entries): Promise<unknown> {
    const { rule, kpi, subject, subjectKind } = aim;
    const bands = thresholdsOf(entries, grades);
    const body = {
      ...{ kind: PURPOSES[purpose].kind, rule, kpi, subject, subjectKind, text: entries.text('text') },
      thresholds: purpose === 'thresholds' ? bands : null,
      target: purpose === 'target' ? (bands[best] ?? {}) : null,
      priority: (entries.text('priority') || null) as Priority | null,
      lastDay: entries.text('lastDay') || null,
    };
    if (edits) return api('PUT /api/v1/directives/{id}', { params: { id: edits.id }, body: { ...body, version } });
    return api('POST /api/v1/employees/{id}/directives', {
      params: { id: profile.id },
      body: { ...body, insightId: promotes?.id },
    });
  }

  return (
    <Form submit="Save the directive" action={save} onDone={onDone}>
      <SelectField
        label="What it does"
        hint={PURPOSES[purpose].hint}
        options={Object.entries(PURPOSES)
          .filter(([, { kind }]) => mayDirect(session, profile.id, kind))
          .map(([value, { title }]) => [value, title])}
        value={purpose}
        onChange={({ target }) => setPurpose(target.value as Purpose)}
      />
      <AimFields profile={profile} purpose={purpose} aim={aim} onChange={setAim} />
      {kpi && <BandFields key={aim.kpi} grades={grades} unit={kpi.unit} thresholds={own || kpi.thresholds} />}
      {purpose === 'priority' && (
        <SelectField
          label="Priority"
          name="priority"
          options={PRIORITIES.map((priority) => [priority, capitalized(priority)])}
          defaultValue={edits?.priority ?? 'medium'}
        />
      )}
      <TextArea
        label={purpose === 'context' ? 'What it should know' : 'Why'}
        name="text"
        rows={3}
        maxLength={500}
        defaultValue={(edits ?? promotes)?.text}
        required
      />
      <Field
        label="Last day"
        name="lastDay"
        type="date"
        min={todayIn(session.timeZone)}
        hint="Leave it blank for one that does not expire. It applies from the next run."
        defaultValue={edits?.lastDay ?? undefined}
      />
    </Form>
  );
}
