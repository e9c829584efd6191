import { type ReactElement, useState } from 'react';
import type { Rule } from '../../../domain/employee/config.js';
import { capitalized } from '../../../domain/report/words.js';
import { PRIORITIES } from '../../../domain/results.js';
import { Choice } from '../../ui/choice.js';
import { Field } from '../../ui/field.js';
import type { Entries } from '../../ui/form.js';
import { SelectField } from '../../ui/select-field.js';
import type { Edits, Profile } from './profile.js';
import { VersionForm } from './version-form.js';

/** A key made from the title, which no rule has yet. */
function newKey(title: string, rules: Profile['rules']): string {
  const stem =
    title
      .toLowerCase()
      .match(/[a-z]+/g)
      ?.join('_')
      .slice(0, 50) ?? 'rule';
  let key = stem;
  for (let count = 2; key in rules; count++) key = `${stem}_${count}`;
  return key;
}

export function RuleForm({
  profile,
  ruleKey,
  onDone,
}: {
  profile: Profile;
  ruleKey?: string;
  onDone(): void;
}): ReactElement {
  const { kpis, scale } = profile.scorecard;
  const rule = ruleKey ? profile.rules[ruleKey] : undefined;
  const [kpi, setKpi] = useState(rule?.kpi ?? Object.keys(kpis)[0] ?? '');
  const per = kpis[kpi]?.per;
  const scopes = [
    ...(!per || per.overall ? [['', 'The overall value'] as const] : []),
    ...(per ? [[per.subject, `Each ${per.subject}`] as const] : []),
  ];

  function editsOf({ text }: Entries): Edits {
    const edited = {
      title: text('title'),
      kpi,
      each: (text('each') || undefined) as Rule['each'],
      when: text('when'),
      priority: text('priority') as Rule['priority'],
      message: text('message'),
      largest: rule?.largest,
      next: text('next'),
      wakeOnChange: text('wakeOnChange') !== '',
    };
    return { rules: { [ruleKey ?? newKey(edited.title, profile.rules)]: edited } };
  }

  return (
    <VersionForm profile={profile} editsOf={editsOf} onDone={onDone}>
      <Field label="Title" name="title" defaultValue={rule?.title} required />
      <div className="fields">
        <SelectField
          label="KPI"
          value={kpi}
          onChange={({ target }) => setKpi(target.value)}
          options={Object.entries(kpis).map(([key, { label }]) => [key, label])}
        />
        <SelectField key={kpi} label="Applies to" name="each" defaultValue={rule?.each} options={scopes} />
        <SelectField
          label="Priority"
          name="priority"
          defaultValue={rule?.priority ?? 'medium'}
          options={PRIORITIES.map((priority) => [priority, capitalized(priority)])}
        />
      </div>
      <Field
        label="Test"
        name="when"
        defaultValue={rule?.when}
        hint={`Such as ${kpi} < 10, or ${kpi}.status == "${scale.at(-1)?.rating}". Join tests with and, or and not.`}
        spellCheck={false}
        required
      />
      <Field
        label="Message"
        name="message"
        defaultValue={rule?.message}
        hint={`Write {${kpi}} for the figure${per ? ', and {subject} for the name' : ''}. A typed number is refused.`}
        required
      />
      <Field label="Next step" name="next" defaultValue={rule?.next} required />
      <Choice
        name="wakeOnChange"
        label="Write a new brief whenever the flagged value moves"
        defaultChecked={rule?.wakeOnChange}
      />
    </VersionForm>
  );
}
