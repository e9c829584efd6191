import { z } from 'zod';
import { comparedWith } from '../../../domain/agent/figures.js';
import { readLive } from '../read-live.js';
import { describeGaps, figuresNamed, kpiArgument, kpiNamed, subjectArgument } from './arguments.js';
import { tool } from './tool.js';

export const live = tool({
  name: 'live',
  description: 'Reads a KPI from its source this minute. It is slow: use it only when asked about right now.',
  parameters: z.object({ kpi: kpiArgument, subject: subjectArgument.nullish() }),
  async run({ kpi, subject }, { scope, revision, library, entries }) {
    const key = kpiNamed(library.latest, kpi);
    const known = figuresNamed(library, key, subject);
    const already = entries.flatMap((entry) => entry.live ?? []);
    const { edition, kinds, note } = await readLive(scope, revision, library, [key], already);
    const found = { notes: [note], live: kinds };
    if (!edition) {
      const advice = 'The source is down, which code will say. These are the facts of the latest analysis.';
      return { ...found, outcome: 'The source could not be read', figures: known, advice };
    }
    const figures = comparedWith(figuresNamed(library, key, subject, edition), library.latest);
    return { ...found, outcome: 'Read the source', figures, text: describeGaps(figures) };
  },
});
