import type { ReactElement } from 'react';
import { capitalized, listed } from '../../../domain/report/words.js';
import { Markdown } from '../../report/markdown.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Section } from '../../ui/section.js';
import { Persona } from './persona.js';
import type { TabProps } from './profile.js';
import { DAYS, ScheduleForm } from './schedule-form.js';
import { SeatCard } from './seat-card.js';

function daysInWords(days: string[]): string {
  const chosen = DAYS.filter((day) => days.includes(day));
  if (chosen.length === DAYS.length) return 'Every day';
  return chosen.join() === DAYS.slice(0, 5).join() ? 'Every weekday' : `Every ${listed(chosen.map(capitalized))}`;
}

function Schedule({ profile, configurable }: TabProps): ReactElement {
  const { pausedAt, schedule, timeZone, nextRuns } = profile;
  const day = new Intl.DateTimeFormat('en-US', { weekday: 'long', month: 'long', day: 'numeric', timeZone });
  const clock = (instant: string, zone: string): string =>
    new Date(instant).toLocaleTimeString('en-US', { timeStyle: 'short', timeZone: zone });
  const edit = configurable && (
    <DialogButton label="Edit" about="the schedule" title="Schedule" shape="wide-modal">
      {(close) => <ScheduleForm profile={profile} onDone={close} />}
    </DialogButton>
  );
  return (
    <div className="card">
      <Section
        title="Schedule"
        lead={`${daysInWords(schedule.days)} at ${clock(`2000-01-01T${schedule.time}Z`, 'UTC')}, ${timeZone}`}
        actions={edit}
      >
        {nextRuns.length === 0 && <p>It starts once {pausedAt ? 'it is resumed' : 'one of its sources has data'}.</p>}
        <ol className="upcoming" aria-label="Next runs">
          {nextRuns.map((instant) => (
            <li key={instant} className="row apart">
              {day.format(new Date(instant))} <span className="soft">{clock(instant, timeZone)}</span>
            </li>
          ))}
        </ol>
      </Section>
    </div>
  );
}

export function Overview(props: TabProps): ReactElement {
  const { charter, analyzes, leftAt } = props.profile;
  return (
    <div className="columns">
      <div className="stack loose">
        <Section title="Charter">
          <Markdown text={charter} />
        </Section>
        <Persona {...props} />
      </div>
      {!leftAt && (
        <div className="stack">
          {analyzes && <Schedule {...props} />}
          <SeatCard {...props} />
        </div>
      )}
    </div>
  );
}
