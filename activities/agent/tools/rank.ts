import { z } from 'zod';
import { calculated, figuresOf, isAdditive, sumOf } from '../../../domain/agent/figures.js';
import { canJudge, ORDERS, ranked } from '../../../domain/agent/ranking.js';
import { Fault } from '../../../domain/errors.js';
import { describeGaps, kpiArgument, kpiNamed } from './arguments.js';
import { tool } from './tool.js';

export const rank = tool({
  name: 'rank',
  description: 'The clients, projects or people with the most or least of a KPI, in order, and the total of all.',
  parameters: z.object({ kpi: kpiArgument, order: z.enum(ORDERS).nullish(), count: z.int().min(1).max(20).nullish() }),
  run({ kpi, order, count }, { library: { latest } }) {
    const { config } = latest;
    const key = kpiNamed(latest, kpi);
    const { per, label } = config.scorecard.kpis[key] ?? {};
    if (!per)
      throw new Fault('invalid', `${label} is only for the whole organization. Rank a KPI that is for each subject.`);
    const all = figuresOf(latest, key);
    const each = all.filter(({ subject }) => subject !== null);
    const [first] = each;
    const by = order === 'least' || (order && first && canJudge(config.scorecard, first)) ? order : 'most';
    const total = first && isAdditive(config, key) && calculated(first, 'total', sumOf(each.map(({ value }) => value)));
    return {
      outcome: `Ranked by ${label}`,
      figures: [...ranked(config.scorecard, each, by).slice(0, count ?? 3), ...(total ? [total] : [])],
      text: describeGaps(all),
      advice: `Those with a name are in order: the first of them has the ${by}.`,
    };
  },
});
