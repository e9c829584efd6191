/** What a person's own assistant is given. Its model is not behind the gateway, so an owner decides. */
export const ASSISTANT_ACCESS = ['masked', 'names', 'off'] as const;
export type AssistantAccess = (typeof ASSISTANT_ACCESS)[number];
