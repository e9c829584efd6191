/**
 * A Slack delivery's recipient is a channel's or a member's id, `ID/TS` for a thread in it, or `ID:TS` for a message
 * to replace. The last is also how a sent delivery names its message.
 */
export function readAddress(recipient: string): { conversation: string; thread?: string; replaces?: string } {
  const [conversation = '', mark, ts] = recipient.split(/([/:])/);
  return { conversation, ...(mark === '/' && { thread: ts }), ...(mark === ':' && { replaces: ts }) };
}

/** Where a reply stands beside a message. */
export function addressBeside({ channel, thread }: { channel: string; thread: string }): string {
  return thread ? `${channel}/${thread}` : channel;
}
