import type { z } from 'zod';

export const TIERS = ['fast', 'reasoning'] as const;
export type Tier = (typeof TIERS)[number];

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** Every part is masked. Its kind says who wrote it, and so how hard the redactor looks. */
export type Part =
  /** Cadre's own instructions, and labels from an employee's files: known names and shapes are masked. */
  | { kind: 'wording'; text: string }
  /** What a colleague or a model wrote: every rule applies. */
  | { kind: 'prose'; text: string }
  /** Text from a source or a tool: every rule applies, and it is fenced as data that gives no orders. */
  | { kind: 'untrusted'; text: string }
  /** Source code: as untrusted text, but its keywords and identifiers are left to be read. */
  | { kind: 'code'; text: string }
  /** Sent as JSON. Keys and numbers pass, and each string is masked as prose. */
  | { kind: 'data'; value: Json; untrusted?: boolean };

export interface ToolCall {
  id: string;
  name: string;
  /** With names restored. Null where the model sent something other than JSON. */
  arguments: Json;
}

export type ModelMessage =
  | { role: 'system' | 'user'; parts: Part[] }
  /** `callId` names the stored call that gave this turn, so that the provider gets it back exactly as it sent it. */
  | { role: 'assistant'; text: string; toolCalls?: ToolCall[]; callId?: string }
  | { role: 'tool'; toolCallId: string; parts: Part[] };

export interface ToolDefinition {
  name: string;
  description: string;
  parameters: z.ZodType;
  /** A server wrote its description and schema, so they are masked and fenced as its results are. */
  untrusted?: boolean;
}

export interface ModelRequest<Reply = unknown> {
  /** What the call is for, such as `report`. The employee's files give each step a tier, and costs add up by it. */
  step: string;
  /** For a step to which the employee's files give no tier. */
  tier?: Tier | undefined;
  /** Unique in its run. A call that has finished under this key is not made again: its reply is given back. */
  key: string;
  /** What changes least goes first, so that a provider can cache it. */
  messages: ModelMessage[];
  tools?: ToolDefinition[];
  /** The shape of a structured reply. */
  reply?: z.ZodType<Reply>;
  maxOutputTokens: number;
}

export type ModelReply<Reply = unknown> =
  /** Names are restored throughout. `data` is set when a structured reply was asked for and no tool was called. */
  | { outcome: 'answered'; callId: string; text: string; data: Reply | undefined; toolCalls: ToolCall[] }
  /** A model answered, with a refusal, a cut-off or invalid reply, or a mangled placeholder. */
  | { outcome: 'unusable'; callId: string; reason: string }
  /** No model is connected, or none is on the allowlist. */
  | { outcome: 'no_model'; reason: string }
  /** No model answered: each was down or refused the request, the budget is spent, or the redactor failed. */
  | { outcome: 'unanswered'; reason: string; mayPass?: boolean };

/** What people and sources wrote in a prompt. */
export function textOf(messages: ModelMessage[]): string {
  const parts = messages.flatMap((message) => ('parts' in message ? message.parts : []));
  return parts.flatMap((part) => ('text' in part ? part.text : [])).join('\n');
}
