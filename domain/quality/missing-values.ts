import { Gap } from '../metrics/gap.js';
import type { DataNote } from '../records.js';
import { listed } from '../report/words.js';
import type { Review } from './review.js';

interface Cause {
  source: string;
  reason: string;
  missing: boolean;
  /** By KPI label; no subjects where the overall value is affected. */
  affected: Map<string, string[] | null>;
}

/** One note for each cause, naming every KPI that it leaves without a value, or with too little behind it. */
export function missingValueNotes({ config, values }: Review): DataNote[] {
  const causes = new Map<string, Cause>();
  for (const [key, kpi] of Object.entries(config.scorecard.kpis))
    for (const { subject, value, partial } of values.get(key)?.values() ?? []) {
      const missing = value instanceof Gap;
      const gap = missing ? value : partial && new Gap('Scorecard', partial);
      // A client's or person's line is not worth a mention when the whole KPI goes with its source.
      const implied = subject === null && kpi.per && !kpi.per.overall && !kpi.thresholds;
      if (!gap || kpi.hidden || implied) continue;

      const id = `${gap.source}\n${gap.reason}`;
      const cause = causes.get(id) ?? { ...gap, missing, affected: new Map<string, string[] | null>() };
      causes.set(id, cause);
      const subjects = cause.affected.get(kpi.label);
      if (subject === null) cause.affected.set(kpi.label, null);
      else if (subjects) subjects.push(subject);
      else if (subjects === undefined) cause.affected.set(kpi.label, [subject]);
    }

  return [...causes.values()].map(({ source, reason, missing, affected }) => {
    const kpis = [...affected].map(([label, subjects]) => (subjects ? `${label} (${listed(subjects)})` : label));
    return { source, message: `${reason} ${missing ? 'No value for' : 'Read with care'}: ${kpis.join('; ')}.` };
  });
}
