import { addBudget, addPerson, addService } from '../../support/agency-trackers.js';
import { productiveAccount } from '../../support/fake-productive.js';
import { analyzeAgency } from '../../support/pure-analysis.js';
import { connectProductive } from '../../support/trackers.js';

export const WEEK = [8, 8, 8, 8, 8, 0, 0];

/** One person, and a budget of $10,000 with a service at $100 an hour. The window has 20 weekdays. */
export async function studio(config = { notDelivery: ['nobody'] }) {
  const account = productiveAccount();
  const ada = addPerson(account, 'Ada Example', [['2026-01-05', null, WEEK, 31]]);
  const deal = addBudget(account, 'Website', 1_000_000);
  const service = addService(account, deal, 10_000);
  const productive = await connectProductive(account, config);
  const analyze = async (scope?, settings?) => {
    const analysis = await analyzeAgency(
      {},
      { collection: await productive.readAfresh(scope, { settings }), settings },
    );
    const value = (key: string, subject: string) => analysis.kpi(key, subject)?.value;
    return {
      ...analysis,
      burn: (name) => value('project_burn_pct', name),
      hours: (name) => Number(analysis.measures.get('available_hours').of(name)),
    };
  };
  return { ...productive, ada, deal, service, analyze };
}
