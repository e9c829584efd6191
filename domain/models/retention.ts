/** What a provider keeps of the prompts that it is sent. */
export const RETENTIONS = ['self_hosted', 'zero_retention', 'no_training', 'may_train'] as const;
export type Retention = (typeof RETENTIONS)[number];

export const RETENTION_WORDS: Record<Retention, string> = {
  self_hosted: 'Runs on our own servers',
  zero_retention: 'Keeps nothing',
  no_training: 'Keeps prompts for a time, and does not train on them',
  may_train: 'May keep prompts, and train on them',
};
