import type { ReactElement } from 'react';
import {
  FEATURES,
  limitOf,
  PLAN_NAMES,
  PLANS,
  RESOURCE_WORDS,
  RESOURCES,
  type Resource,
  reaches,
} from '../../../domain/plans/plans.js';
import { capitalized } from '../../../domain/report/words.js';
import { useApi } from '../../data/queries.js';
import { useSession } from '../../shell/session.js';
import { Loaded } from '../../ui/loaded.js';
import { Page } from '../../ui/page.js';
import { Section } from '../../ui/section.js';
import { Status } from '../../ui/status.js';
import { Table } from '../../ui/table.js';
import { Excess, type Standing } from './excess.js';
import { ChangePlan } from './plan-form.js';

const titleOf = (resource: Resource): string => capitalized(RESOURCE_WORDS[resource][1]);

function Gauge({ resource, used, limit }: { resource: Resource; used: number; limit: number | null }): ReactElement {
  const title = titleOf(resource);
  return (
    <li className="card stack">
      <div className="row apart">
        <h2>{title}</h2>
        {limit !== null && used >= limit && (
          <Status tone={used > limit ? 'bad' : 'warning'}>{used > limit ? 'Over the limit' : 'At the limit'}</Status>
        )}
      </div>
      <p>
        <strong className="gauge-figure">{used}</strong>{' '}
        <span className="soft">{limit === null ? 'with no limit' : `of ${limit}`}</span>
      </p>
      {limit !== null && <progress aria-label={title} max={limit} value={used} />}
    </li>
  );
}

function Comparison({ plan }: Pick<Standing, 'plan'>): ReactElement {
  const columns = PLANS.map((each) => `${PLAN_NAMES[each]}${each === plan ? ' (yours)' : ''}`);
  const rows: [string, (string | number)[]][] = [
    ...RESOURCES.map((resource): [string, (string | number)[]] => [
      titleOf(resource),
      PLANS.map((each) => limitOf(each, resource) ?? 'No limit'),
    ]),
    ...Object.values(FEATURES).map(({ name, plan: needed }): [string, string[]] => [
      name,
      PLANS.map((each) => (reaches(each, needed) ? 'Yes' : 'No')),
    ]),
  ];
  return (
    <Table label="The plans" columns={[{ title: 'What', unseen: true }, ...columns]}>
      {rows.map(([title, cells]) => (
        <tr key={title}>
          <th scope="row">{title}</th>
          {cells.map((cell, at) => (
            <td key={at} className={cell === 'No' ? 'soft' : undefined}>
              {cell}
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}

export function PlanPage(): ReactElement {
  const { user, organization } = useSession();
  return (
    <Loaded query={useApi('GET /api/v1/plan', {})}>
      {({ plan, use, excess }) => (
        <Page
          title="Plan"
          headline={plan ? `You are on the ${PLAN_NAMES[plan]} plan` : 'This organization has no limits'}
          lead="A platform admin sets the plan. Cadre takes no payment."
          actions={user.platformAdmin && organization && <ChangePlan organization={{ ...organization, plan }} />}
        >
          <ul className="gauges" aria-label="Use">
            {RESOURCES.map((resource) => (
              <Gauge key={resource} resource={resource} used={use[resource]} limit={limitOf(plan, resource)} />
            ))}
          </ul>
          {excess.length > 0 && (
            <Section title="Over the plan" lead="Nothing has been deleted.">
              <Excess excess={excess} />
            </Section>
          )}
          <Section
            title="The plans"
            lead="Each has the board, the inbox, the audit log and your own models. A skill or a template may need a higher one."
          >
            <Comparison plan={plan} />
          </Section>
        </Page>
      )}
    </Loaded>
  );
}
