import { withoutFactLinks } from '../../domain/report/markdown.js';
import { until } from './until.js';

/** A new conversation of an office's owner, through the API. Each call asks, and waits for the run to end. */
export function conversationIn(office, employeeId = office.employeeId) {
  let conversationId: string | undefined;
  return async (text: string) => {
    const asked = await office.ask(`POST /employees/${employeeId}/questions`, { text, conversationId });
    conversationId = asked.conversationId;
    const exchange = await until(async () => {
      const { exchanges } = await office.ask(`GET /conversations/${conversationId}`);
      return exchanges.find(({ runId, status }) => runId === asked.runId && !['queued', 'running'].includes(status));
    }, 170_000);
    return { ...exchange, conversationId, text: withoutFactLinks(exchange.answer ?? '').replaceAll('\\', '') };
  };
}

/** A fake model's reply that calls one tool. */
export const calling = (name: string, given: object = {}) => ({ toolCalls: [{ name, arguments: given }] });

/** A fake model's reply that copies a fact of the last tool's result, the first with a subject if any has one. */
export function citing({ body }) {
  const { content } = body.messages.findLast(({ role }) => role === 'tool');
  const facts = [...content.matchAll(/(\{[\w.]+\}) (.*?)(?: is |: )/g)];
  const [, reference, name] = facts.find(([, key]) => /\.\d/.test(key)) ?? facts[0];
  return `${name} is ${reference}.`;
}
