import type { ReactElement } from 'react';
import { Link, useParams } from 'wouter';
import type { Employee } from '../../data/api.js';
import { useApi, useList } from '../../data/queries.js';
import { formatInstant } from '../../format/dates.js';
import { EmployeeSwitch } from '../../shell/employee-switch.js';
import { NoEmployee } from '../../shell/no-employee.js';
import { can, useSession } from '../../shell/session.js';
import { useEmployee } from '../../shell/use-employee.js';
import { Empty } from '../../ui/empty.js';
import { Page } from '../../ui/page.js';
import { Section } from '../../ui/section.js';
import { ShowMore } from '../../ui/show-more.js';
import { Composer, conversationPath } from './composer.js';
import { Conversation } from './conversation.js';

const BOARD_EXAMPLES = ['What is on the board?', 'What are you working on?', 'What can you do?'];

function Beginning({ employee }: { employee: Employee }): ReactElement {
  const { timeZone } = useSession();
  const params = { id: employee.id };
  const conversations = useList('GET /api/v1/employees/{id}/conversations', { params });
  const today = useApi('GET /api/v1/employees/{id}/today', { params }, () => false);
  const own = today.data?.results?.answers.slice(0, 2).map(({ question }) => question) ?? [];
  return (
    <>
      <Composer
        employee={employee}
        examples={employee.analyzes ? ['What needs attention?', ...own, 'What can I ask?'] : BOARD_EXAMPLES}
      />
      {conversations.data && conversations.data.length > 0 && (
        <Section title="Your conversations">
          <ul className="queue conversations">
            {conversations.data.map(({ id, title, askedAt }) => (
              <li key={id}>
                <Link href={conversationPath(employee, id)}>
                  <strong>{title}</strong>
                  <small>{formatInstant(askedAt, timeZone)}</small>
                </Link>
              </li>
            ))}
          </ul>
          <ShowMore list={conversations} />
        </Section>
      )}
    </>
  );
}

export function AskPage(): ReactElement {
  const session = useSession();
  const employee = useEmployee();
  const { id } = useParams<{ id?: string }>();
  if (!employee) return <NoEmployee title="Ask" />;

  const another = (
    <Link className="button" href={conversationPath(employee)}>
      New conversation
    </Link>
  );
  return (
    <Page
      title="Ask"
      headline={`Ask ${employee.name}`}
      lead={`${employee.analyzes ? 'Code computes every figure, and you can open it to its rows.' : 'Talk its work over. To have it write something, assign it a task on the board.'} Only you see your conversations.`}
      actions={id ? another : <EmployeeSwitch current={employee} />}
    >
      <div className="ask stack loose">
        {id ? (
          <Conversation key={id} id={id} />
        ) : can(session, 'tasks.work', employee.teamId) ? (
          <Beginning key={employee.id} employee={employee} />
        ) : (
          <Empty title={`You may not ask ${employee.name}`}>Its team's owner can make you a member.</Empty>
        )}
      </div>
    </Page>
  );
}
