import { REMOVED } from '../care/retention.js';
import type { Conversation, Turn, TurnCall } from './conversation.js';

/** A list where it was marked for the provider's cache. */
type Content = string | { text: string }[] | null;

interface SentBody {
  messages: { role: keyof typeof TITLES; content: Content; tool_calls?: TurnCall[] }[];
  /** An embedding's texts, in place of the rest. */
  input?: string[];
  tools?: { function: Conversation['tools'][number] }[];
}

const TITLES = { system: 'Instructions', user: 'Request', assistant: 'Earlier reply', tool: "A tool's result" };

function said(content: Content | undefined, calls: TurnCall[] = []): string {
  const called = calls.map(({ function: { name, arguments: given } }) => `Calls ${name}: ${given}`);
  const texts = Array.isArray(content) ? content.map(({ text }) => text) : [content];
  return [...texts, ...called].filter(Boolean).join('\n');
}

/** A stored call as blocks of text, in the order in which the model read and wrote them. */
export function transcriptOf(request: string, reply: string | null): { title: string; text: string }[] {
  if (!request) return [{ title: 'Removed', text: REMOVED.call }];
  const { messages, tools, input }: SentBody = JSON.parse(request);
  if (input) return input.map((text) => ({ title: 'Text to embed', text }));
  const turn: Turn | null = JSON.parse(reply ?? 'null');
  const offered = tools?.map(({ function: { name, description } }) => `${name}: ${description}`).join('\n');
  return [
    ...(offered ? [{ title: 'Tools', text: offered }] : []),
    ...messages.map(({ role, content, tool_calls }) => ({ title: TITLES[role], text: said(content, tool_calls) })),
    ...(turn ? [{ title: 'Reply', text: said(turn.content || turn.refusal, turn.calls) }] : []),
  ];
}
