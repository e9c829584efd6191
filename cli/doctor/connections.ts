import { counted } from '../../domain/report/words.js';
import { tracingProblem } from '../../domain/tracing-setup.js';
import type { Settings } from '../../settings.js';
import { type Ailment, listAilments } from '../../store/ailments.js';
import type { Database } from '../../store/database.js';
import { failure, ok, type Verdict, warning } from './finding.js';
import { whyUnreachable } from './reach.js';

function verdictOn({ organization, kind, subject, detail }: Ailment): Verdict {
  const where = `In ${organization}:`;
  switch (kind) {
    case 'source_dead':
      return failure(`${where} the source "${subject}" is not read. ${detail}`, 'Reconnect it on the Sources page.');
    case 'source':
      return warning(`${where} the last read of "${subject}" failed. ${detail}`, 'Test it on the Sources page.');
    case 'tool_server':
      return warning(`${where} the tool server "${subject}" failed. ${detail}`, 'Check it on the Tools page.');
    case 'alert':
      return failure(
        `${where} ${subject}. ${detail}`,
        'Mend the connection and test it in the portal. The alert is in the inbox.',
      );
    case 'dead':
      return warning(
        `${where} ${counted(Number(detail), 'dead letter')} by ${subject}.`,
        'Mend the cause, and send them again from the inbox.',
      );
    case 'unknown':
      return warning(
        `${where} ${counted(Number(detail), 'send')} by ${subject} may have arrived.`,
        'Ask the recipient, and settle each in the inbox.',
      );
  }
}

/** By what their last use recorded. A test would renew tokens and spend money, and this command changes nothing. */
export async function checkConnections(db: Database): Promise<Verdict[]> {
  const ailments = await listAilments(db);
  return ailments.length > 0
    ? ailments.map(verdictOn)
    : [ok('No source, model, channel or tool server is known to fail.')];
}

/** The services that the settings name. Gives nothing where they name none. */
export async function checkAddresses({ model, embedder, smtpUrl, slackApiUrl, tracing }: Settings): Promise<Verdict[]> {
  const problem = tracing && tracingProblem(tracing);
  const named = Object.entries({
    CADRE_MODEL_URL: model?.url,
    CADRE_EMBEDDING_URL: embedder?.url,
    SMTP_URL: smtpUrl,
    SLACK_API_URL: slackApiUrl,
    OTEL_EXPORTER_OTLP_ENDPOINT: problem ? undefined : tracing?.endpoint,
  });
  async function reach(name: string, address: string): Promise<Verdict> {
    const why = await whyUnreachable(address);
    if (!why) return ok(`${name} takes connections.`);
    return (name.startsWith('OTEL') ? warning : failure)(why, `Start that service, or correct ${name}.`);
  }
  const verdicts = await Promise.all(named.flatMap(([name, address]) => (address ? [reach(name, address)] : [])));
  return problem ? [...verdicts, warning('No trace is exported.', problem)] : verdicts;
}

/** Only a warning, since a public address may not be reachable from the server itself. */
export async function checkPortal(url: string | null | undefined): Promise<Verdict> {
  const advice = 'Run cadre start, or cadre api. If one is running, check the proxy and CADRE_URL.';
  if (!url) return warning('The portal has never been served.', advice);
  const reply = await fetch(`${url}/healthz`, { signal: AbortSignal.timeout(3000), redirect: 'manual' }).catch(
    () => null,
  );
  if (reply?.ok) return ok(`It answers at ${url}.`);
  return warning(`${url}/healthz ${reply ? `answers ${reply.status}` : 'does not answer here'}.`, advice);
}
