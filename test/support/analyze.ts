import { expect } from 'vitest';
import { AGENCY_DATE } from './agency.js';
import { createDeployment, type Deployment } from './deployment.js';

/** A deployment with `cadre start` serving, whose worker the tests' commands share. */
export async function startDeployment(env = {}) {
  const deployment = await createDeployment(env);
  const server = deployment.spawn(['start']);
  const [, url] = await server.waitFor(/Portal +(http\S+)/).catch(async (error) => {
    await deployment.close();
    throw error;
  });
  return { ...deployment, server, url };
}

export async function analyzeJson(
  deployment: Deployment,
  folder: string,
  { date = AGENCY_DATE, org = 'default', employee = 'ops-analyst' } = {},
) {
  const args = ['analyze', folder, '--json', '--date', date, '--employee', employee];
  const { code, stdout, stderr } = await deployment.cadre(args, { env: { CADRE_ORG: org } });
  return { code, stderr, ...(stdout && JSON.parse(stdout)) };
}

/** Money to the cent, and the rest to 0.01. */
export function expectKpis(kpis, expected) {
  for (const { key, subject = null, value } of expected) {
    const kpi = kpis.find((each) => each.key === key && each.subject === subject);
    expect(kpi?.value, `${key} ${subject ?? ''}`).toEqual(
      value === null || kpi?.unit === 'USD' ? value : expect.closeTo(value, 2),
    );
  }
}
