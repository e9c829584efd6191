import type { JsonObject } from './json.js';
import type { Json } from './request.js';

export interface TurnCall {
  id: string;
  /** Unchecked JSON. */
  function: { name: string; arguments: string };
  /** Gemini's thought signature, which it wants back untouched. */
  extra_content?: Json | undefined;
}

/** What a model said, in placeholders. */
export interface Turn {
  content: string;
  refusal?: string | undefined;
  finishReason: string;
  calls: TurnCall[];
  /** Opaque fields of the message that its provider wants back, such as OpenRouter's `reasoning_details`. */
  extras: JsonObject;
}

export type MaskedMessage =
  | { role: 'system' | 'user'; content: string }
  | { role: 'tool'; content: string; tool_call_id: string }
  /** `routeId` says whose extras they are. */
  | ({ role: 'assistant'; routeId: string | undefined } & Pick<Turn, 'content' | 'calls' | 'extras'>);

/** A request once it is masked, and before it is put in any one provider's dialect. */
export interface Conversation {
  messages: MaskedMessage[];
  tools: { name: string; description: string; parameters: JsonObject }[];
  shape: JsonObject | undefined;
  maxOutputTokens: number;
}
