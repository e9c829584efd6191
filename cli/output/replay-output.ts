import { stripVTControlCharacters } from 'node:util';
import { formatDate } from '../../domain/calendar.js';
import { describeCost, offerOfModel } from '../../domain/replay/cost.js';
import { counted } from '../../domain/report/words.js';
import type { ReplayReport } from '../../store/replay/report.js';

/** The latest days or tasks whose drafts are printed. `--json` has them all. */
const MOST_ITEMS = 3;

function line(name: string, subject: string | null, before: string, after: string, dates: string[]): string {
  return `  ${name}${subject ? ` (${subject})` : ''}: ${before} → ${after}, on ${counted(dates.length, 'day')}`;
}

/** Names come from exports, and drafts from a model, so neither may move the cursor. */
export function forTerminal(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '');
}

export function replayForTerminal({ summary, cost, problem, withModel }: ReplayReport): string {
  if (!summary) return `The replay did not finish. ${problem}`;
  const { headline, ratings, flags, items, rewritable, estimate, from } = summary;
  const sections = [
    [`Replay: ${headline}`],
    ratings.map(({ kpi, subject, before, after, dates }) =>
      line(kpi, subject, before?.rating ?? 'not rated', after?.rating ?? 'not rated', dates),
    ),
    flags.map(({ title, subject, before, after, dates }) =>
      line(title, subject, before ?? 'not raised', after ?? 'not raised', dates),
    ),
    ...items
      .slice(0, MOST_ITEMS)
      .map(({ kind, date, title, notes, drafts, prompt }) => [
        kind === 'task' ? `${formatDate(date)}: ${title}` : title,
        ...notes,
        ...drafts.map((draft) => `--- ${draft.title} (${draft.change})\n${draft.patch}`),
        ...(prompt ? [`--- What the model is told\n${prompt}`] : []),
      ]),
    items.length > MOST_ITEMS ? [`${items.length - MOST_ITEMS} more differ. --json has them all.`] : [],
    rewritable > 0 && !withModel ? [`${offerOfModel(rewritable)} To do so, add --with-model.`] : [],
    from ? describeCost(cost, estimate).map(([term, words]) => `${term}: ${words}`) : [],
  ];
  return sections.flatMap((lines) => lines.join('\n') || []).join('\n\n');
}
