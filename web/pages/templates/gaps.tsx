import type { ReactElement, ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { counted, listed } from '../../../domain/report/words.js';
import { api, type ReplyOf } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { can, useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { Section } from '../../ui/section.js';
import { Status } from '../../ui/status.js';
import { hirePath, type Team } from '../organization/chart.js';

type Gap = ReplyOf<'GET /api/v1/teams/{id}/gaps'>['gaps'][number];

function headlineOf({ kind, role, types }: Gap): string {
  return {
    missing_seat: `${role} is missing`,
    open_seat: `${role} is open`,
    uncovered_work: `Nobody takes ${listed(types)} tasks`,
    assignable_work: `${role} has skills for unassigned ${listed(types)} tasks`,
  }[kind];
}

function Remedy({ team, gap, hires }: { team: Team; gap: Gap; hires: boolean }): ReactNode {
  const [, navigate] = useLocation();
  const { kind, role, key, seatId, hire } = gap;
  const params = { id: team.id };
  if (kind === 'missing_seat' && key)
    return (
      <ActionButton
        action={() => api('POST /api/v1/teams/{id}/template-seats', { params, body: { key } })}
        onDone={({ id }) => hire && hires && navigate(hirePath(team.id, id))}
      >
        {hire && hires ? 'Add the seat and hire' : 'Add the seat'}
        <span className="unseen"> {role}</span>
      </ActionButton>
    );
  if (!hire || !hires) return null;
  const terms = new URLSearchParams(seatId ? {} : { role: hire.folder, skills: hire.skills.join() });
  return (
    <Link className="button" href={[hirePath(team.id, seatId ?? undefined), `${terms}`].filter(Boolean).join('&')}>
      {seatId ? 'Hire an AI' : `Hire an AI ${role}`}
      {seatId && <span className="unseen"> as {role}</span>}
    </Link>
  );
}

function Finding({ team, gap, hires }: { team: Team; gap: Gap; hires: boolean }): ReactElement {
  const { kind, role, seatId, hire, count, tasks } = gap;
  const assigns = can(useSession(), 'tasks.work', team.id) && kind === 'assignable_work';
  const waits = count === 0 ? 'No task waits for it.' : `${counted(count, 'task')} ${count === 1 ? 'waits' : 'wait'}.`;
  return (
    <li className="stack">
      <div className="item">
        <div>
          <strong>{headlineOf(gap)}</strong>
          <small>
            {waits} {count > tasks.length && 'These are the oldest.'}
          </small>
        </div>
        {kind !== 'assignable_work' && (
          <Status tone={hire ? 'good' : 'neutral'}>{hire ? 'An AI could fill it' : 'For a person'}</Status>
        )}
        {team.manageable && <Remedy team={team} gap={gap} hires={hires} />}
      </div>
      <ul className="gap-tasks">
        {tasks.map(({ id, number, title, version }) => (
          <li key={id} className="item">
            <Link href={`/tasks/${id}`}>
              #{number} {title}
            </Link>
            {assigns && (
              <ActionButton
                action={() =>
                  api('PATCH /api/v1/tasks/{id}', { params: { id }, body: { assigneeSeatId: seatId, version } })
                }
              >
                Assign<span className="unseen">{` #${number} to ${role}`}</span>
              </ActionButton>
            )}
          </li>
        ))}
      </ul>
    </li>
  );
}

export function Gaps({ team }: { team: Team }): ReactElement {
  const report = useApi('GET /api/v1/teams/{id}/gaps', { params: { id: team.id } });
  const mayHire = can(useSession(), 'employee.configure', team.id);
  const against = report.data?.template ? `the template ${report.data.template} and with ` : '';
  return (
    <Section title="Gaps" lead={`The team compared with ${against}its unfinished tasks.`}>
      <Loaded query={report}>
        {({ gaps, hireLocked }) => (
          <>
            {hireLocked && gaps.some(({ hire }) => hire) && <Notice tone="neutral">{hireLocked}</Notice>}
            {gaps.length === 0 && <p className="soft">None. No seat is wanting, and no task waits for one.</p>}
            <ul className="list gaps" aria-label="Gaps">
              {gaps.map((gap) => (
                <Finding
                  key={[gap.key, gap.seatId, gap.types].join()}
                  team={team}
                  gap={gap}
                  hires={mayHire && !hireLocked}
                />
              ))}
            </ul>
          </>
        )}
      </Loaded>
    </Section>
  );
}
