import type { SourceLink, SourceOutcome } from '../../../domain/sources.js';

export interface MemoryLink extends SourceLink {
  secret: unknown;
  state: unknown;
  outcome: SourceOutcome | null;
}

/** For one caller and a secret that is not stored, as when a connection is tried before it is saved. It never waits. */
export function memoryLink(secret: unknown): MemoryLink {
  let turn: Promise<unknown> = Promise.resolve();
  const link: MemoryLink = {
    secret,
    state: null,
    outcome: null,
    openSecret: async () => link.secret,
    renewSecret(renew) {
      const take = async (): Promise<unknown> => {
        link.secret = await renew(link.secret);
        return link.secret;
      };
      turn = turn.then(take, take);
      return turn;
    },
    loadState: async () => structuredClone(link.state),
    async saveState(state) {
      link.state = JSON.parse(JSON.stringify(state));
    },
    pace: async () => 0,
    pause: async () => false,
    async report(outcome) {
      link.outcome = outcome;
    },
  };
  return link;
}
