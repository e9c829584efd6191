import type { ReactElement } from 'react';
import { useLocation } from 'wouter';
import { DIALS } from '../../../domain/actions/gate.js';
import { counted } from '../../../domain/report/words.js';
import { api, type Employee } from '../../data/api.js';
import { type ItemOf, useApi } from '../../data/queries.js';
import { Choice } from '../../ui/choice.js';
import { type Entries, Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { meaningOf, STAGES, type Standing } from '../autonomy/stages.js';
import { DocumentChoices } from '../employee/documents.js';
import { IdentityFields, identityFrom } from '../employee/persona.js';
import { assignmentFrom, ModelFields } from '../models/seat-models.js';
import { employeePath } from '../organization/chart.js';
import { SkillChoices } from '../skills/skill-choices.js';

type Candidate = ItemOf<'GET /api/v1/candidates'>;

function DialChoices({ candidate: { analyzes, trainingDays } }: { candidate: Candidate }): ReactElement {
  const unearned = `It earns this after ${counted(trainingDays, 'day')} of training, when a person signs it off.`;
  // An analyst's shadow is read on the Today page. Work on a task is of use only once it can be approved.
  const usual = analyzes ? 'shadow' : 'draft_only';
  return (
    <fieldset>
      <legend>Autonomy</legend>
      {DIALS.map((dial) => {
        const barred = trainingDays > 0 && (dial === 'gated' || dial === 'autonomous');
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
}: {
  candidate: Candidate;
  teamId: string;
  seatId?: string;
}): ReactElement {
  const [, navigate] = useLocation();
  const choices = useApi('GET /api/v1/teams/{id}/choices', { params: { id: teamId } });
  const models = useApi('GET /api/v1/models', {});
  const { slug, title, skills } = candidate;
  const hire = (entries: Entries): Promise<Employee> =>
    api('POST /api/v1/employees', {
      body: {
        ...(seatId ? { slug, seatId } : { slug, teamId }),
        ...identityFrom(entries, candidate),
        skills: entries.all('skills'),
        documentIds: entries.all('documents'),
        models: assignmentFrom(entries),
        dial: entries.text('dial') as Standing['dial'],
      },
    });

  return (
    <Form submit={`Hire ${title}`} action={hire} onDone={(employee) => navigate(employeePath(employee))}>
      <IdentityFields identity={candidate} />
      {(skills.length > 0 || !candidate.analyzes) && (
        <>
          <SkillChoices skills={skills} />
          <Loaded query={choices}>{({ documents }) => <DocumentChoices documents={documents} chosen={[]} />}</Loaded>
        </>
      )}
      <Loaded query={models}>
        {({ items }) =>
          items.some(({ signature }) => signature) ? (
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
      <DialChoices candidate={candidate} />
    </Form>
  );
}
