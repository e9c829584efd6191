import { z } from 'zod';
import { Fault } from '../../../domain/errors.js';
import { formatBand } from '../../../domain/report/figures.js';
import { id } from '../../frame/fields.js';
import { paging, type ToolContext, tool } from '../tool.js';
import { employeeId, latestKpis, readingOf, requireKpi } from './readings.js';

const HISTORY_DATES = 14;

const place = z.strictObject({
  subject: z.string().max(1000).optional().describe('A client, project or person, exactly as a result gave it'),
  runId: id.optional().describe('From an earlier result, to read the same figures. Default: the latest run'),
  revision: z.int().min(1).optional().describe('Of that run. Default: its newest'),
  employeeId,
});

async function runOf(
  input: z.output<typeof place> & { kpi?: string },
  context: ToolContext,
): Promise<{ runId: string; revision: number | undefined }> {
  if (input.runId) return { runId: input.runId, revision: input.revision };
  const results = await latestKpis(context, input.employeeId);
  if (input.kpi) requireKpi(results, input.kpi);
  return { runId: results.runId, revision: input.revision ?? results.revision };
}

/** Adds where to find what was not found. */
const pointTo =
  (advice: string) =>
  (error: unknown): never => {
    throw error instanceof Fault && error.kind === 'not_found'
      ? new Fault('not_found', `${error.message} ${advice}`)
      : error;
  };

const explainKpi = tool({
  name: 'explain_kpi',
  title: 'The evidence for a KPI',
  description:
    "One KPI's evidence: its formula, the value of each input, its thresholds and its recent history. An input with a " +
    'measure opens with list_source_rows, and one with a kpi opens with this tool.',
  input: place.extend({ kpi: z.string().min(1).max(200).describe('From list_kpis, such as cash') }),
  async run(input, context) {
    const { kpi: key, subject } = input;
    const { runId, revision: wanted } = await runOf(input, context);
    const { date, revision, metric, kpi, scale, inputs, history } = await context
      .api('GET /api/v1/runs/{id}/kpis/{key}', { params: { id: runId, key }, query: { revision: wanted, subject } })
      .catch(pointTo('list_kpis, given the kpi, lists the subjects that it has.'));
    const scorecard = { scale, kpis: { [key]: kpi } } as Parameters<typeof readingOf>[0];
    return {
      ...{ runId, revision, date, ...readingOf(scorecard, metric), description: kpi.description },
      formula: kpi.formula ?? `The number of subjects whose ${kpi.count?.kpi} has ${kpi.count?.where}`,
      thresholds: Object.entries(kpi.thresholds ?? {}).map(([rating, band]) => ({
        rating,
        display: formatBand(band, metric.unit),
      })),
      inputs: inputs.map(({ key: name, type, label, subject: of, value, unit, measure, period }) => ({
        ...{ [type === 'length' ? 'formula' : type]: name, label, subject: of ?? undefined, value, unit },
        ...(measure && { aggregate: measure.aggregate, period }),
      })),
      history: history.slice(-HISTORY_DATES).map(({ date, value, status }) => ({ date, value, rating: status })),
      link: context.link(`/runs/${runId}`, { figure: key, ...(subject && { subject }), in: `${runId}.${revision}` }),
    };
  },
});

const listSourceRows = tool({
  name: 'list_source_rows',
  title: 'The source rows behind a figure',
  description:
    'The source rows behind one input of a KPI, such as invoices, ledger lines or time entries, each with its file, its ' +
    'line and the value that it gave. Take measure and subject from an input of explain_kpi, with its runId and revision.',
  input: place.extend({ measure: z.string().min(1).max(200).describe('From an input of explain_kpi'), ...paging }),
  async run(input, context) {
    const { measure, subject, cursor, limit } = input;
    const { runId, revision } = await runOf(input, context);
    const { items, total, nextCursor } = await context
      .api('GET /api/v1/runs/{id}/measures/{key}/rows', {
        params: { id: runId, key: measure },
        query: { revision, subject, cursor, limit },
      })
      .catch(pointTo("explain_kpi lists a KPI's measures among its inputs."));
    // A source's own fields are a list, so that masking takes none of them for one of Cadre's.
    const rows = items.map(({ fields, ...row }) => ({
      ...row,
      fields: Object.entries(fields).filter(([, value]) => value !== null),
    }));
    return { runId, revision, measure, rows, total, nextCursor, link: context.link(`/runs/${runId}`) };
  },
});

export const evidenceTools = [explainKpi, listSourceRows];
