import { z } from 'zod';
import { countedIn, partsOf, rowsBehind } from '../../../domain/agent/answers/detail.js';
import { Fault } from '../../../domain/errors.js';
import { counted } from '../../../domain/report/words.js';
import { figuresNamed, kpiArgument, kpiNamed, subjectArgument } from './arguments.js';
import { tool } from './tool.js';

const MOST_COUNTED = 10;
/** A chat's channel can be named after anybody. */
const LEFT_OUT = new Set(['file', 'line', 'to']);

export const rows = tool({
  name: 'rows',
  description: 'What a KPI is computed from, and the invoices, time entries or issues behind it. Use it for "why".',
  parameters: z.object({ kpi: kpiArgument, subject: subjectArgument.nullish() }),
  async run({ kpi, subject }, { library }) {
    const { latest } = library;
    const [figure, another] = figuresNamed(library, kpiNamed(latest, kpi), subject);
    if (!figure || another) throw new Fault('invalid', 'Name one subject that has this KPI.');
    const parts = partsOf(latest, figure);
    const found = await rowsBehind(library, figure);
    const lines = found.rows.map(({ record }) =>
      Object.entries(record)
        .flatMap(([name, value]) =>
          value === null || LEFT_OUT.has(name) ? [] : `${name}: ${`${value}`.replace(/\s+/g, ' ')}`,
        )
        .join(' | '),
    );
    return {
      outcome: `Read the ${counted(found.total, 'row')} behind ${figure.label}`,
      figures: [figure, ...(parts.length > 1 ? parts : []), ...countedIn(latest, figure).slice(0, MOST_COUNTED)],
      text: lines.join('\n'),
      exhibit: found.listed,
      advice: 'Code lists the largest rows under your answer. Repeat no figure from a row.',
    };
  },
});
