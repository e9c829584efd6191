export const AUDIENCES = ['ceo', 'ops', 'lead'] as const;
export type Audience = (typeof AUDIENCES)[number];

export const OUTSIDE_CHANNELS = ['slack', 'email'] as const;
export type OutsideChannel = (typeof OUTSIDE_CHANNELS)[number];

/** A colleague's address that an owner has put on the allowlist. */
export interface Recipient {
  audience: Audience;
  channel: OutsideChannel;
  /** An email address, or a Slack channel's or user's id. */
  address: string;
  /** For a lead, the scorecard category that they answer for; null for all of them. */
  category: string | null;
}

/** A client's billing address that an owner has confirmed. */
export interface BillingContact {
  client: string;
  email: string;
}
