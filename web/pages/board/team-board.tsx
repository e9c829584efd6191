import { type ReactElement, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { can, type Session, useSession } from '../../shell/session.js';
import { Button } from '../../ui/button.js';
import { Dialog } from '../../ui/dialog.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { NewTaskForm } from '../tasks/new-task-form.js';
import { boardPath, type Task, taskPath } from '../tasks/task-words.js';
import { BoardDrawer } from './board-drawer.js';
import { BoardNotices } from './board-notices.js';
import { Columns } from './columns.js';
import { summaryOf } from './counts.js';
import { FilterBar } from './filter-bar.js';
import { useBoard } from './use-board.js';
import { useBoardAddress } from './use-board-address.js';

const CARDS = { first: 30, most: 200 };

export function TeamBoard({ team, teams }: { team: Session['teams'][number]; teams: Session['teams'] }): ReactElement {
  const works = can(useSession(), 'tasks.work', team.id);
  const [, navigate] = useLocation();
  const address = useBoardAddress();
  const [limit, setLimit] = useState(CARDS.first);
  const [writing, setWriting] = useState(false);
  const [written, setWritten] = useState<Task>();
  const board = useBoard(team.id, address.filters, limit);

  const actions = (
    <>
      {teams.length > 1 && (
        <select aria-label="Team" value={team.id} onChange={({ target }) => navigate(boardPath(target.value))}>
          {teams.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      )}
      <Button aria-haspopup="dialog" onClick={() => address.set({ panel: 'intake' })}>
        Intake {Boolean(board.data?.intake) && <b className="count">{board.data?.intake}</b>}
      </Button>
      <Button aria-haspopup="dialog" onClick={() => address.set({ panel: 'memory' })}>
        Memory
      </Button>
      {works && (
        <Button look="primary" aria-keyshortcuts="n" aria-haspopup="dialog" onClick={() => setWriting(true)}>
          New task
        </Button>
      )}
    </>
  );
  const lead = board.data && (
    <span role="status">
      {summaryOf(board.data.columns, address.filtered)}{' '}
      {written && <Link href={taskPath(written.id)}>Open your new task, #{written.number}</Link>}
    </span>
  );
  return (
    <Page title={`${team.name} board`} lead={lead} actions={actions}>
      <FilterBar address={address} assignees={board.data?.assignees ?? []} />
      <Loaded query={board}>
        {(data) => (
          <>
            <BoardNotices board={data} filtered={address.filtered} works={works} />
            <Columns
              board={data}
              filters={address.filters}
              works={works}
              onMore={limit < CARDS.most ? () => setLimit(Math.min(limit * 2, CARDS.most)) : undefined}
            />
            {writing && (
              <Dialog title="New task" shape="wide-modal" onClose={() => setWriting(false)}>
                <NewTaskForm
                  roster={data}
                  onDone={(task) => {
                    setWritten(task);
                    setWriting(false);
                  }}
                />
              </Dialog>
            )}
          </>
        )}
      </Loaded>
      <BoardDrawer team={team} address={address} />
    </Page>
  );
}
