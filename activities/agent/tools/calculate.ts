import { z } from 'zod';
import { calculated, differenceOf, isAdditive, sumOf } from '../../../domain/agent/figures.js';
import { Fault } from '../../../domain/errors.js';
import { figuresNamed, kpiArgument, kpiNamed, subjectArgument } from './arguments.js';
import { tool } from './tool.js';

export const calculate = tool({
  name: 'calculate',
  description: "Adds up a KPI over the named subjects, or gives the difference between two subjects' values.",
  parameters: z.object({
    kpi: kpiArgument,
    operation: z.enum(['sum', 'difference']),
    subjects: z.array(subjectArgument.min(1)).min(2).max(20),
  }),
  run({ kpi, operation, subjects }, { library }) {
    const key = kpiNamed(library.latest, kpi);
    const figures = subjects.flatMap((subject) => figuresNamed(library, key, subject));
    const [a, b, third] = figures;
    if (!a || !b || new Set(figures.map(({ subject }) => subject)).size < subjects.length)
      throw new Fault('invalid', 'Name each subject once, and only those that have this KPI.');
    if (operation === 'difference' && third) throw new Fault('invalid', 'A difference is between two subjects.');
    if (operation === 'sum' && !isAdditive(library.latest.config, key))
      throw new Fault('invalid', `${a.label} cannot be added up, since it is no amount.`);
    const result =
      operation === 'sum'
        ? calculated(a, 'combined', sumOf(figures.map(({ value }) => value)))
        : calculated(a, 'gap', differenceOf(a, b));
    const operands = figures.flatMap(({ subject }) => subject ?? []);
    return { outcome: `Worked out the ${operation} of ${a.label}`, figures: [...figures, { ...result, operands }] };
  },
});
