/** More new messages than this in a second are more than a worker beside the API can answer in that second. */
const BURST = 3;

export interface Pace {
  heard(): void;
  inBurst(): boolean;
}

/**
 * Where the API and a worker share a machine, a flood of answers takes the processor from acknowledgements, and Slack
 * sends again what is acknowledged late. So in a burst, messages are recorded and left for the listener to start.
 */
export function createPace(): Pace {
  const latest: number[] = [];
  return {
    heard() {
      latest.push(performance.now());
      if (latest.length > BURST) latest.shift();
    },
    inBurst: () => latest.length === BURST && performance.now() - (latest[0] as number) < 1000,
  };
}
