import type { ReactElement } from 'react';
import { api } from '../../data/api.js';
import { useList } from '../../data/queries.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Loaded } from '../../ui/loaded.js';
import { Section } from '../../ui/section.js';
import { ShowMore } from '../../ui/show-more.js';
import { nameOfSeat, type Team } from './chart.js';
import { LinkForm, type TeamLink } from './link-form.js';
import { RemoveButton } from './remove-button.js';

/** `teams` are all that the person may see. */
function LinkRow({ link, teams }: { link: TeamLink; teams: Team[] }): ReactElement {
  const { id, from, to, carries, creates, intake, assigneeSeatId, perHour } = link;
  const [sender, receiver] = [from, to].map((end) => teams.find((team) => team.id === end.id));
  const seat = receiver?.seats.find((each) => each.id === assigneeSeatId);
  const name = `the ${carries} link from ${from.name} to ${to.name}`;
  const terms = [
    intake === 'auto' ? 'Accepted automatically' : 'Waits in triage',
    seat && `Assigned to ${nameOfSeat(seat)}`,
    `Up to ${perHour} an hour`,
  ];
  return (
    <li className="item">
      <div>
        A {carries} done in <strong>{from.name}</strong> becomes a {creates} task in <strong>{to.name}</strong>
        <small>{terms.filter(Boolean).join(' · ')}</small>
      </div>
      <div className="row">
        {receiver?.manageable && (
          <DialogButton label="Edit" about={name} look="quiet" title={`From ${from.name} to ${to.name}`}>
            {(close) => <LinkForm teams={teams} team={receiver} link={link} onDone={close} />}
          </DialogButton>
        )}
        {(sender?.manageable || receiver?.manageable) && (
          <RemoveButton
            label="Remove"
            name={name}
            action={() => api('DELETE /api/v1/team-links/{id}', { params: { id } })}
          >
            No more work passes along it. The tasks that it has made stay.
          </RemoveButton>
        )}
      </div>
    </li>
  );
}

export function Links({ team, teams }: { team: Team; teams: Team[] }): ReactElement {
  const links = useList('GET /api/v1/team-links', { query: { teamId: team.id } });
  const add = team.manageable && teams.length > 1 && (
    <DialogButton label="Receive work from a team" title={`Work for ${team.name}`}>
      {(close) => <LinkForm teams={teams} team={team} onDone={close} />}
    </DialogButton>
  );
  return (
    <Section title="Links" lead="A link hands a finished task to another team, with no second review." actions={add}>
      <Loaded query={links}>
        {(items) =>
          items.length === 0 ? (
            <p className="soft">
              None yet. The receiving team's owner adds one, and needs a role on the sending team too.
            </p>
          ) : (
            <ul className="list links" aria-label="Links">
              {items.map((link) => (
                <LinkRow key={link.id} link={link} teams={teams} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <ShowMore list={links} />
    </Section>
  );
}
