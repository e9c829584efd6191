import { z } from 'zod';
import { editionNear } from '../../../domain/agent/answers/when.js';
import { comparedWith } from '../../../domain/agent/figures.js';
import { addDays, formatDate } from '../../../domain/calendar.js';
import { figuresNamed, kpiArgument, kpiNamed, subjectArgument } from './arguments.js';
import { tool } from './tool.js';

export const history = tool({
  name: 'history',
  description: 'Compares a KPI with its value some days ago, which becomes its {key.previous}, with {key.change}.',
  parameters: z.object({ kpi: kpiArgument, subject: subjectArgument.nullish(), days_ago: z.int().min(1).max(3660) }),
  async run({ kpi, subject, days_ago: days }, { library }) {
    const { latest, today } = library;
    const figures = figuresNamed(library, kpiNamed(latest, kpi), subject);
    const earlier = await editionNear(library, addDays(today, -days));
    if (!earlier || earlier.date >= latest.date)
      return {
        outcome: 'Found no analysis of that time',
        advice: 'There is no earlier analysis of that time. Say so.',
      };
    return {
      outcome: `Compared with the analysis of ${formatDate(earlier.date)}`,
      figures: comparedWith(figures, earlier),
      advice: `The earlier values are those of ${earlier.date}.`,
    };
  },
});
