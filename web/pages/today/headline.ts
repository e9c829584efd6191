import type { Results } from '../../data/api.js';

/** The day in one sentence, counted from the answers under it. */
export function headlineOf({ scorecard, answers }: Results): string {
  const toneOf = ({ rating }: Results['answers'][number]): string | undefined =>
    scorecard.scale.find((step) => step.rating === rating)?.tone;
  const count = (tone: string | undefined): number => answers.filter((answer) => toneOf(answer) === tone).length;
  const areas = (many: number): string => (many === 1 ? '1 area needs' : `${many} areas need`);
  const [bad, warning] = [count('bad'), count('warning')];

  if (bad > 0) return `${areas(bad)} action${warning > 0 ? `, and ${warning} to watch` : ''}`;
  if (warning > 0) return `${areas(warning)} watching`;
  if (answers.length === 0) return 'Today';
  return count(undefined) > 0 ? 'Some answers need more data' : 'Everything is on track';
}
