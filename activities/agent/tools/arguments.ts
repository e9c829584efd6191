import { z } from 'zod';
import { type Figure, figuresOf, isAbout, isKpi, type Subject } from '../../../domain/agent/figures.js';
import type { Edition, Library } from '../../../domain/agent/library.js';
import { ranked } from '../../../domain/agent/ranking.js';
import { findSubjects } from '../../../domain/agent/reading/subjects.js';
import { Fault } from '../../../domain/errors.js';

const MOST_SUBJECTS = 10;

export const kpiArgument = z.string().max(200).describe('The key of a KPI');
export const subjectArgument = z.string().max(300).describe('The name of a client, project or person');

/** A small model gives a label or a reference as often as a key. */
export function kpiNamed({ config }: Edition, given: string): string {
  const key = given.replace(/^\{|(\.\d+)?\}?$/g, '');
  const kpis = Object.entries(config.scorecard.kpis);
  const found = isKpi(config, key)
    ? key
    : kpis.find(([, { label }]) => label.toLowerCase() === given.toLowerCase())?.[0];
  if (!found)
    throw new Fault('invalid', `There is no such KPI. The keys are: ${kpis.map(([each]) => each).join(', ')}.`);
  return found;
}

export function subjectNamed(library: Library, name: string, key?: string): Subject {
  const { per, label } = library.latest.config.scorecard.kpis[key ?? ''] ?? {};
  if (key && !per)
    throw new Fault('invalid', `${label} is only for the whole organization. Give no subject, or another KPI.`);
  const [only, ...others] = findSubjects(library, name).filter(({ kind }) => !per || kind === per.subject);
  if (!only)
    throw new Fault('not_found', `No ${per?.subject ?? 'client, project or person'} of that name has figures. Say so.`);
  if (others.length > 0)
    throw new Fault(
      'invalid',
      `That name fits ${[only, ...others]
        .slice(0, MOST_SUBJECTS)
        .map((each) => each.name)
        .join(' and ')}. Ask which one is meant.`,
    );
  return only;
}

/** A KPI's value for a subject; else its overall value; else its largest subjects. */
export function figuresNamed(
  library: Library,
  key: string,
  name: string | null | undefined,
  edition = library.latest,
): Figure[] {
  const all = figuresOf(edition, key);
  const subject = name ? subjectNamed(library, name, key) : null;
  const own = all.filter((figure) => isAbout(figure, subject));
  return subject || own.length > 0 ? own : ranked(edition.config.scorecard, all, 'most').slice(0, MOST_SUBJECTS);
}

/** Why those of the figures that have no value have none. */
export function describeGaps(figures: Figure[]): string {
  return [
    ...new Set(figures.flatMap(({ label, detail }) => (detail.missing ? `${label}: ${detail.missing}` : []))),
  ].join('\n');
}
