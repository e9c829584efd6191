import type { ReactElement } from 'react';
import { api, type ReplyOf } from '../../data/api.js';
import { formatInstant } from '../../format/dates.js';
import { can, useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Notice } from '../../ui/notice.js';
import { Section } from '../../ui/section.js';
import { Status } from '../../ui/status.js';
import type { Profile } from '../employee/profile.js';
import { countsInWords, STATUS_WORDS } from './eval-words.js';
import { Evaluation } from './evaluation.js';

export type EvalPack = ReplyOf<'GET /api/v1/employees/{id}/evals'>;

const PURPOSE_WORDS = {
  baseline: 'The whole pack',
  change: 'A change of prompt or model',
  skill: 'A skill',
  recheck: 'Another model came to serve it',
};

/** Whether changes are checked, and the latest runs of its cases. */
export function Baseline({
  profile,
  pack: { baseline, models, recent },
}: {
  profile: Profile;
  pack: EvalPack;
}): ReactElement {
  const session = useSession();
  const when = (instant: string): string => formatInstant(instant, session.timeZone);
  const run = !profile.leftAt && can(session, 'employee.run', profile.teamId) && (
    <ActionButton
      look={baseline ? undefined : 'primary'}
      action={() => api('POST /api/v1/employees/{id}/evaluations', { params: { id: profile.id } })}
    >
      Run the evals
    </ActionButton>
  );
  return (
    <>
      {models === 'failing' && (
        <Notice tone="bad" title="Its present model fails cases that the earlier one passed">
          It is still at work. Give its seat the earlier model or a better one, or turn its dial down.
        </Notice>
      )}
      {models === 'untested' && (
        <Notice tone="warning" title="Its model has changed since its baseline">
          Cadre puts the same cases to the present one within minutes, and says in the inbox if it fails any.
        </Notice>
      )}
      {baseline ? (
        <Notice tone="good" title="It has a baseline" actions={run}>
          {countsInWords(baseline.counts)} on {when(baseline.createdAt)}. A change of its prompt or its model is refused
          if it fails a case that passed.
          {baseline.counts.skipped > 0 && ' Skipped cases protect nothing: run them again once it has a model.'}
        </Notice>
      ) : (
        <Notice tone="warning" title="It has no baseline" actions={run}>
          Until its eval pack has passed, it cannot be graduated, and a change of its prompt or its model is not
          checked.
        </Notice>
      )}
      {recent.length > 0 && (
        <Section title="Evaluations">
          <ul className="list cases" aria-label="Evaluations">
            {recent.map(({ id, purpose, status, counts, problems, createdAt }) => (
              <li key={id} className="item">
                <div>
                  <strong>{PURPOSE_WORDS[purpose]}</strong>
                  {problems[0] && <p>{problems[0]}</p>}
                  <small>{`${when(createdAt)} · ${countsInWords(counts)}${id === baseline?.id ? ' · The baseline' : ''}`}</small>
                </div>
                <Status tone={STATUS_WORDS[status].tone}>{STATUS_WORDS[status].word}</Status>
                <DialogButton
                  label="Cases"
                  about={`of ${when(createdAt)}`}
                  look="quiet"
                  title={PURPOSE_WORDS[purpose]}
                  shape="wide-modal"
                >
                  {() => <Evaluation id={id} />}
                </DialogButton>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </>
  );
}
