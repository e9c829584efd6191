import { z } from 'zod';
import { memoryOf } from '../../../domain/agent/answers/noted.js';
import { plainClaim, withoutAmounts } from '../../../domain/memory/parts.js';
import { counted } from '../../../domain/report/words.js';
import { kpiArgument, kpiNamed, subjectArgument, subjectNamed } from './arguments.js';
import { tool } from './tool.js';

export const memory = tool({
  name: 'memory',
  description: 'What colleagues have told you, and what you noted on earlier days, about a KPI or a subject.',
  parameters: z.object({ kpi: kpiArgument.nullish(), subject: subjectArgument.nullish() }),
  run({ kpi, subject }, { library }) {
    const key = kpi ? kpiNamed(library.latest, kpi) : undefined;
    const { directives, insights } = memoryOf(
      library.memory,
      subject ? subjectNamed(library, subject, key) : null,
      key,
    );
    const lines = [
      ...directives.map((directive) => `A colleague wrote: ${withoutAmounts(directive).replace(/\s+/g, ' ')}`),
      ...insights.map((insight) => `Noted on ${insight.source.date}: ${plainClaim(insight)}`),
    ];
    return { outcome: `Recalled ${counted(lines.length, 'note')}`, text: lines.join('\n') };
  },
});
