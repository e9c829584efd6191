import { type ReactElement, useState } from 'react';
import { useLocation } from 'wouter';
import { DIALS } from '../../../domain/actions/gate.js';
import { monogramOf } from '../../../domain/employee/monogram.js';
import { counted } from '../../../domain/report/words.js';
import { GENERALIST } from '../../../domain/staff/generalist.js';
import { api, type Employee } from '../../data/api.js';
import { type ItemOf, useApi } from '../../data/queries.js';
import { Choice } from '../../ui/choice.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { meaningOf, STAGES, type Standing } from '../autonomy/stages.js';
import { DocumentChoices } from '../employee/documents.js';
import { IdentityFields, identityFrom } from '../employee/persona.js';
import { assignmentFrom, ModelFields } from '../models/seat-models.js';
import { employeePath } from '../organization/chart.js';
import { SkillChoices } from '../skills/skill-choices.js';
import type { Prefill } from './prefill.js';

type Candidate = ItemOf<'GET /api/v1/candidates'>;

function DialChoices({
  candidate: { analyzes, trainingDays },
  wanted,
}: {
  candidate: Candidate;
  wanted?: Prefill['dial'];
}): ReactElement {
  const unearned = `It earns this after ${counted(trainingDays, 'day')} of training, when a person signs it off.`;
  // An analyst's shadow is read on the Today page. Work on a task is of use only once it can be approved.
  const first = wanted ?? (analyzes ? 'shadow' : 'draft_only');
  const isBarred = (dial: string): boolean => trainingDays > 0 && (dial === 'gated' || dial === 'autonomous');
  const usual = isBarred(first) ? 'draft_only' : first;
  return (
    <fieldset>
      <legend>Autonomy</legend>
      {DIALS.map((dial) => {
        const barred = isBarred(dial);
        const hint = barred ? unearned : meaningOf(dial, analyzes);
        return (
          <Choice
            key={dial}
            type="radio"
            name="dial"
            value={dial}
            label={STAGES[dial].title}
            hint={hint}
            disabled={barred}
            defaultChecked={dial === usual}
          />
        );
      })}
    </fieldset>
  );
}

export function HireForm({
  candidate,
  teamId,
  seatId,
  seatTitle = '',
  prefill,
}: {
  candidate: Candidate;
  teamId: string;
  seatId?: string;
  seatTitle?: string;
  prefill?: Prefill;
}): ReactElement {
  const [, navigate] = useLocation();
  const choices = useApi('GET /api/v1/teams/{id}/choices', { params: { id: teamId } });
  const models = useApi('GET /api/v1/models', {});
  const { slug, skills } = candidate;
  const general = slug === GENERALIST;
  const [job, nameJob] = useState(seatTitle);
  const title = general ? job.trim() : candidate.title;
  const identity = general
    ? { ...candidate, name: title.slice(0, 120), monogram: title && monogramOf(title) }
    : candidate;
  const hire = (entries: Entries): Promise<Employee> =>
    api('POST /api/v1/employees', {
      body: {
        ...(seatId ? { slug, seatId } : { slug, teamId }),
        ...identityFrom(entries, candidate),
        ...(general && { title }),
        skills: entries.all('skills'),
        documentIds: entries.all('documents'),
        models: assignmentFrom(entries),
        dial: entries.text('dial') as Standing['dial'],
      },
    });

  return (
    <Form submit={`Hire ${title}`} action={hire} onDone={(employee) => navigate(employeePath(employee))}>
      {general && (
        <Field
          label="Its role"
          hint="Such as Support Agent."
          required
          maxLength={120}
          value={job}
          onChange={({ target }) => nameJob(target.value)}
        />
      )}
      <IdentityFields identity={identity} />
      {(skills.length > 0 || !candidate.analyzes) && (
        <>
          <SkillChoices skills={skills} role={title} wanted={prefill?.skills} />
          <Loaded query={choices}>{({ documents }) => <DocumentChoices documents={documents} chosen={[]} />}</Loaded>
        </>
      )}
      <Loaded query={models}>
        {({ items }) =>
          items.some(({ signature, embeds }) => signature && !embeds) ? (
            <fieldset>
              <legend>Models</legend>
              <div className="fields">
                <ModelFields models={items} assignment={{}} />
              </div>
            </fieldset>
          ) : (
            <p className="soft">
              No model is on the allowlist yet. {candidate.analyzes ? 'A template writes its briefs' : 'Its tasks wait'}{' '}
              until an owner connects one.
            </p>
          )
        }
      </Loaded>
      <DialChoices candidate={candidate} wanted={prefill?.dial} />
    </Form>
  );
}
