import type { ReactElement } from 'react';
import { AUDIENCES, OUTSIDE_CHANNELS } from '../../../domain/audiences.js';
import type { Entries } from '../../ui/form.js';
import { Table } from '../../ui/table.js';
import { ROUTED, routeInWords, type Settings } from './routes.js';

type Routes = Settings['routes'];

const ROUTES = AUDIENCES.flatMap((audience) => OUTSIDE_CHANNELS.map((channel) => `${audience}.${channel}` as const));

/** Keeps the order of the routes that stay, so that the diff shows only what changed. */
export function routesFrom({ all }: Entries, before: Routes): Routes {
  const entries = ROUTED.map(([key]) => {
    const chosen = all(`routes.${key}`);
    return [key, [...new Set([...before[key].filter((route) => chosen.includes(route)), ...chosen])]];
  });
  return Object.fromEntries(entries) as Routes;
}

export function RouteFields({ routes }: { routes: Routes }): ReactElement {
  return (
    <Table label="Who receives what" className="routes" columns={['Message', ...ROUTES.map(routeInWords)]}>
      {ROUTED.map(([key, title]) => (
        <tr key={key}>
          <th scope="row">{title}</th>
          {ROUTES.map((route) => (
            <td key={route}>
              <input
                type="checkbox"
                name={`routes.${key}`}
                value={route}
                aria-label={`${title}: ${routeInWords(route)}`}
                defaultChecked={routes[key].includes(route)}
              />
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}
