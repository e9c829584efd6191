/** What Slack says a person is in the workspace. `unknown` if it would not say. */
export type Membership = 'member' | 'guest' | 'outsider' | 'unknown';

export interface Asking {
  membership: Membership;
  /** Whether their Slack member is linked to an account, and if so whether its role reaches the employee's team. */
  link: 'none' | 'no_role' | 'role';
  /** It is their direct conversation with Cadre. */
  direct: boolean;
  /** An owner has cleared the channel for financial data. */
  cleared: boolean;
  /** People of another workspace can read the channel, or Slack would not say. */
  shared: boolean;
}

export interface Ruling {
  /** Where the answer may go: beside the question, in a direct message, or nowhere. */
  answer: 'here' | 'privately' | 'no';
  /** In words for the asker. */
  reason: string;
}

export const UNKNOWN_ASKER = 'Slack did not tell me who you are, so I did nothing. Try again in a while.';
export const OUTSIDER = 'I work only for people of the workspace that I am installed in.';
export const HOW_TO_LINK = 'If you have an account in Cadre, link it to Slack under My account in the portal.';

function refusal(reason: string): Ruling {
  return { answer: 'no', reason };
}

/** Who may hear an employee's answer in Slack, and where. It is asked again just before the answer is sent. */
export function mayAsk({ membership, link, direct, cleared, shared }: Asking): Ruling {
  if (membership === 'unknown') return refusal(UNKNOWN_ASKER);
  if (membership === 'outsider') return refusal(OUTSIDER);
  if (membership === 'member' && !direct && cleared && !shared)
    return { answer: 'here', reason: 'This channel is cleared for financial data.' };

  if (link === 'no_role')
    return refusal("Your role in Cadre does not reach this employee's team. An owner can give you one that does.");
  if (link === 'none' && membership === 'guest') return refusal(`I give guests no financial data. ${HOW_TO_LINK}`);
  if (direct && link === 'none')
    return refusal(`I do not know you yet. ${HOW_TO_LINK} Or ask in a channel that is cleared for financial data.`);
  if (direct) return { answer: 'here', reason: "Your role reaches this employee's team." };

  const why = !cleared
    ? 'This channel is not cleared for financial data'
    : shared
      ? 'People of another workspace may be able to read this channel'
      : 'You are a guest in this workspace';
  return link === 'role'
    ? { answer: 'privately', reason: `${why}, so my reply is in a direct message.` }
    : refusal(`${why}, so I cannot answer here. ${HOW_TO_LINK}`);
}
