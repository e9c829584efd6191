import { z } from 'zod';
import { visibleFigures } from '../../../domain/agent/answers/attention.js';
import { counted } from '../../../domain/report/words.js';
import { describeGaps, figuresNamed, kpiArgument, kpiNamed, subjectArgument, subjectNamed } from './arguments.js';
import { tool } from './tool.js';

export const lookUp = tool({
  name: 'look_up',
  description: 'The latest value of a KPI, or every KPI of one client, project or person.',
  parameters: z.object({ kpi: kpiArgument.nullish(), subject: subjectArgument.nullish() }),
  run({ kpi, subject }, { library }) {
    const { latest } = library;
    const figures = kpi
      ? figuresNamed(library, kpiNamed(latest, kpi), subject)
      : visibleFigures(latest, subject ? subjectNamed(library, subject) : null);
    return { outcome: `Looked up ${counted(figures.length, 'figure')}`, figures, text: describeGaps(figures) };
  },
});
