import type { Figure } from '../agent/figures.js';
import type { Kpi, Scorecard } from '../employee/config.js';
import { escapeMarkdown, factAddress, linkFigure, replaceFactLinks } from '../report/markdown.js';
import { listed } from '../report/words.js';
import { type Sheet, sheetOf } from './sheet.js';

/** A sheet that may also hold measures, totals and differences. Each is printed and checked as a KPI of its own. */
export function sheetOfFigures(scorecard: Scorecard, figures: Figure[]): Sheet {
  const derived = figures
    .filter(({ name, key }) => name !== key)
    .map(({ name, label }): [string, Kpi] => [
      name,
      { label, synonyms: [], category: '', unit: 'count', hidden: true },
    ]);
  return sheetOf(
    { ...scorecard, kpis: { ...scorecard.kpis, ...Object.fromEntries(derived) } },
    figures.map((figure) => ({ ...figure, key: figure.name })),
  );
}

/** The lines of a sheet that are about these figures, under the references that they have in the whole. */
export function partOf(sheet: Sheet, figures: Figure[]): Sheet {
  const references = new Map([...sheet.facts].map(([reference, { key, subject }]) => [`${key}/${subject}`, reference]));
  const own = figures.map(({ name, subject }) => references.get(`${name}/${subject}`) as string);
  return { ...sheet, facts: new Map(own.map((reference) => [reference, sheet.facts.get(reference) as Figure])) };
}

/**
 * Points a measure's link at the KPI that shows its rows. A total or a difference has no page, so it loses its link, and
 * says whose it is.
 */
export function openDerived(markdown: string, figures: Figure[]): string {
  return replaceFactLinks(markdown, (text, href) => {
    const address = factAddress(href);
    const figure = figures.findLast(({ name, subject }) => name === address?.key && subject === address.subject);
    if (figure?.operands) return `${text} (${listed(figure.operands.map(escapeMarkdown), figure.operands.length)})`;
    return !figure || figure.isCalculated ? text : linkFigure(text, { ...address, key: figure.key });
  });
}
