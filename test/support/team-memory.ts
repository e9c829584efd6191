import { expect } from 'vitest';
import type { FakeAnswer } from './fake-model.js';
import type { Teams } from './teams.js';

const FENCED = /<untrusted>\n[\s\S]*?\n<\/untrusted>/g;

/** Ways to fill a team's memory through its board, and to see what its next run is told. */
export function remembering(teams: Teams) {
  const { model, product, list } = teams;

  /** A run on a new task, up to its held draft. `orders` is what the prompt has outside its fences. */
  async function run(fields: object, reply?: FakeAnswer) {
    if (reply) model.script(reply);
    const task = await teams.assign(fields);
    const action = await teams.held(task);
    const prompt: string = model.requests.at(-1).text;
    const recalled = (kind: string) => action.trace.memory.filter((each) => each.kind === kind);
    return { task, action, prompt, orders: prompt.replace(FENCED, ''), recalled };
  }

  /** The same, and a person's decision on it. `edit` rewrites the draft. */
  async function decided(fields: object, { reply, decision = 'approve', note, edit } = {}) {
    const { task, action } = await run(fields, reply);
    await teams.decide(action, decision, { note, payload: edit && { body: edit(action.payload.body) } });
    await teams.idle();
    return { task, action };
  }

  const entities = (query = {}, teamId = product.id) => list(`/teams/${teamId}/entities`, query);
  async function entity(name: string) {
    const found = (await entities()).find((each) => each.name === name);
    expect(found, name).toBeDefined();
    return found;
  }
  const statements = async (name: string) => list(`/entities/${(await entity(name)).id}/statements`);
  const lessons = (query = {}) => list(`/teams/${product.id}/lessons`, query);
  return { ...teams, run, decided, entities, entity, statements, lessons };
}
