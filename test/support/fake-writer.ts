import type { FakeReply, FakeRequest } from './fake-model.js';

/** The names of the passages that a request asks for: `summary`, and KPIs' keys. */
export function passagesAskedFor({ body }: FakeRequest): string[] {
  const { summary, reasons } = body.response_format.json_schema.schema.properties;
  return [...(summary ? ['summary'] : []), ...Object.keys(reasons?.properties ?? {})];
}

export const isReportRequest = ({ text }: FakeRequest) => text.includes('prose of a daily brief');

/**
 * A model that writes a sound report from the facts in its prompt, but for the passages in `instead`. Any other step
 * gets a reply that it cannot use.
 */
export function writer(instead: Record<string, string> = {}, confidence = 'high') {
  return (request: FakeRequest): FakeReply => {
    if (!isReportRequest(request)) return 'Nothing to add.';
    const lines = [...request.text.matchAll(/^\{([\w.]+)\} (.+?)(?: is |: )/gm)];
    const sentences = new Map(lines.map(([, reference, name]) => [reference, `${name}: {${reference}}.`]));
    const named = lines.find(([, reference]) => reference.includes('.')) ?? lines[0];
    sentences.set('summary', `${sentences.get(named[1])} Look into it today.`);
    const { summary, ...reasons } = Object.fromEntries(
      passagesAskedFor(request).map((name) => [name, instead[name] ?? sentences.get(name)]),
    );
    return { json: { summary, ...(Object.keys(reasons).length > 0 && { reasons }), confidence } };
  };
}

/** A sound writer that also proposes these remarks, and says of none that it quiets anything. */
export function remarking(...remarks: { evidence: string; note: string }[]) {
  return (request: FakeRequest): FakeReply =>
    isReportRequest(request)
      ? writer()(request)
      : { json: { insights: remarks.map((remark) => ({ ...remark, quiets: false })) } };
}
