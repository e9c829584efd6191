import { validatePack } from '../../domain/employee/pack.js';
import { applyDirectives, directFlags } from '../../domain/memory/apply.js';
import { NO_MEMORY } from '../../domain/memory/memory.js';
import { mergeCollections } from '../../domain/merge-collections.js';
import { computeMetrics } from '../../domain/metrics/compute.js';
import { createDataset } from '../../domain/metrics/dataset.js';
import { organizationSettingsSchema } from '../../domain/organization-settings.js';
import { withDataQuality, writeBrief } from '../../domain/report/brief.js';
import { groundBrief } from '../../domain/report/ground-brief.js';
import { withoutFactLinks } from '../../domain/report/markdown.js';
import { renamed } from '../../domain/scorecard/baseline.js';
import { raiseFlags } from '../../domain/scorecard/escalation.js';
import { rateMetrics } from '../../domain/scorecard/rating.js';
import { readExports } from '../../integrations/sources/exports/read-exports.js';
import { AGENCY, AGENCY_DATE, type Changes, changedFiles, employeeFolder } from './agency.js';

/** The analysis of a changed copy of the agency, by the rules alone and without servers. */
export async function analyzeAgency(changes: Changes = {}, options = {}) {
  const { date = AGENCY_DATE, aliases = {}, employee, pack, before, memory = NO_MEMORY } = options;
  const settings = organizationSettingsSchema.parse(options.settings ?? {});
  const config = applyDirectives(validatePack(changedFiles(employeeFolder(employee), pack)), memory.directives);
  const modifiedAt = new Date(`${AGENCY_DATE}T06:00Z`);
  const files = Object.entries(changedFiles(AGENCY, changes)).map(([name, text]) => ({
    name,
    bytes: Buffer.from(text),
    modifiedAt,
  }));
  const collection = options.collection ?? (await readExports(files, { settings, date, heartbeat() {} }));
  const data = createDataset(
    mergeCollections([{ label: 'Exported files', collection, staleAfterDays: 7 }]),
    date,
    settings,
    aliases,
  );

  const computed = computeMetrics(config, data, before ?? null);
  const baseline = before ? renamed(before, computed.metrics, aliases) : null;
  const metrics = rateMetrics(config.scorecard, computed.metrics, baseline);
  const flags = directFlags(memory.directives, raiseFlags(config, metrics, baseline));
  const analysis = {
    organization: 'Harbor & Pine Studio',
    date,
    config,
    metrics,
    flags,
    findings: computed.findings,
    baseline,
    memory,
  };
  const brief = writeBrief(analysis);
  return {
    ...analysis,
    collection,
    measures: computed.measures,
    report: withoutFactLinks(withDataQuality(brief, computed.findings)),
    problems: groundBrief(analysis, brief).problems,
    notes: computed.findings.notes.map(({ source, message }) => `${source}: ${message}`).join('\n'),
    kpi: (key: string, subject: string | null = null) =>
      metrics.find((each) => each.key === key && each.subject === subject),
    flagged: (rule: string) => flags.filter((flag) => flag.rule === rule).map(({ subject }) => subject),
  };
}
