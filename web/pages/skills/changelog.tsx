import { type ReactElement, useEffect } from 'react';
import { useList } from '../../data/queries.js';
import { formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Empty } from '../../ui/empty.js';
import { Loaded } from '../../ui/loaded.js';
import { ShowMore } from '../../ui/show-more.js';
import { Status } from '../../ui/status.js';
import { Evaluation } from '../evals/evaluation.js';
import { Problems } from './refusal.js';
import { RollbackForm } from './rollback-form.js';
import { type Detail, headOf, shortCommit, VERSION_STATES, type Version } from './skill-words.js';
import { Compare, nameOfVersion } from './version-diff.js';

interface Props {
  skill: Detail;
  /** Unset for somebody who may only read. */
  onCommit: ((commit: string) => void) | undefined;
}

function Change({ skill, onCommit, change, versions }: Props & { change: Version; versions: Version[] }): ReactElement {
  const { timeZone } = useSession();
  const { number, version, status, message, author, createdAt, commit, problems, evaluationId, liveAt } = change;
  const [tone, word] = VERSION_STATES[status];
  const name = nameOfVersion(change);
  const facts = [version && `Version ${version}`, author, formatInstant(createdAt, timeZone), shortCommit(commit)];
  return (
    <li className="item">
      <div>
        <div className="row">
          <strong className="commit-message">{message}</strong>
          <Status tone={tone}>{word}</Status>
        </div>
        <small>{facts.filter(Boolean).join(' · ')}</small>
        {problems.length > 0 && <Problems problems={problems} />}
      </div>
      <div className="row">
        {onCommit && liveAt && number !== headOf(skill)?.number && (
          <DialogButton label="Roll back" about={`to ${name}`} title={`Roll back to ${name}?`} shape="wide-modal">
            {(close) => (
              <RollbackForm
                skill={skill}
                to={change}
                onCommit={(made) => {
                  onCommit(made);
                  close();
                }}
              />
            )}
          </DialogButton>
        )}
        <DialogButton label="Diff" about={name} look="quiet" title="Compare versions" shape="wide-modal">
          {() => <Compare skill={skill} versions={versions} number={number} />}
        </DialogButton>
        {evaluationId && (
          <DialogButton label="Tests" about={name} look="quiet" title={`Tests of ${name}`} shape="drawer">
            {() => <Evaluation id={evaluationId} />}
          </DialogButton>
        )}
      </div>
    </li>
  );
}

export function Changelog({ skill, onCommit }: Props): ReactElement {
  const list = useList('GET /api/v1/skills/{id}/versions', { params: { id: skill.id } });
  const { refetch } = list;
  // biome-ignore lint/correctness/useExhaustiveDependencies: the page watches the skill closely, and the list follows it.
  useEffect(() => void refetch(), [refetch, skill.latest?.number, skill.latest?.status]);
  return (
    <div className="stack">
      <Loaded query={list}>
        {(versions) =>
          versions.length === 0 ? (
            <Empty title="You have not changed it">Each version of your own is listed here, with its commit.</Empty>
          ) : (
            <ol className="list skills changelog" aria-label="Changelog">
              {versions.map((change) => (
                <Change key={change.number} {...{ skill, onCommit, change, versions }} />
              ))}
            </ol>
          )
        }
      </Loaded>
      <ShowMore list={list} />
    </div>
  );
}
