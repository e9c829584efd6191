import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { Empty } from '../ui/empty.js';
import { Page } from '../ui/page.js';
import { can, useSession } from './session.js';

export function NoEmployee({ title }: { title: string }): ReactElement {
  const session = useSession();
  const ways = (
    <div className="row">
      <Link className="button primary" href="/sources">
        Add your exports
      </Link>
      <Link className="button" href="/sources/connections">
        Connect a source
      </Link>
      {can(session, 'employee.configure') && (
        <Link className="button" href="/hire">
          Hire an employee
        </Link>
      )}
    </div>
  );
  const board = session.teams.length > 0 && (
    <Link className="button" href="/board">
      Open the board
    </Link>
  );
  return (
    <Page title={title}>
      {can(session, 'sources.manage') ? (
        <Empty title="Start with your exports" action={ways}>
          Add the reports that you already download from your books, time tracker and tickets, or connect them. The Ops
          Analyst reads them and writes your first brief.
        </Empty>
      ) : (
        <Empty
          title={session.employees.length > 0 ? 'Your teams have no analyst' : 'Nothing has been shared with you yet'}
          action={board}
        >
          You are signed in, and nothing is wrong. Briefs and figures belong to the team that an AI analyst works on,
          and none of your teams has one. An owner can add you to a team that does.
        </Empty>
      )}
    </Page>
  );
}
