import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { IsoDate } from '../../domain/calendar.js';
import { demoAgency } from '../../integrations/sources/demo/cast.js';
import { downloadExports } from '../../integrations/sources/demo/download.js';
import { type Agency, cycle } from '../../integrations/sources/demo/world/agency.js';

const PEOPLE_PER_STUDIO = 12.5;
/** This many in each studio take on one more client, which brings a person to about 700 entries a year. */
const BUSIER = { people: 5, client: 'WRE' };
const STEMS = ['Ash', 'Bram', 'Cald', 'Dun', 'Elm', 'Fen', 'Gar', 'Hol'];
const ENDINGS = ['by', 'ford', 'ham', 'ley', 'ton'];

/** Two years of an agency of up to 500 people, made of studios that each repeat the demo, troubles included. */
function largeAgency(size: number, anchor: IsoDate): Agency {
  const demo = demoAgency(anchor);
  const studios = STEMS.flatMap((stem) => ENDINGS.map((ending) => stem + ending)).slice(0, size / PEOPLE_PER_STUDIO);
  const codeIn = (studio: string, code: string): string => code + studio.toUpperCase();

  const people = Array.from({ length: size }, (_, index) => {
    const [studio, seat] = [cycle(studios, index), Math.floor(index / studios.length)];
    const person = cycle(demo.people, seat);
    const codes = seat < BUSIER.people ? [...person.clients, BUSIER.client] : person.clients;
    return { ...person, name: `${person.name}-${studio}`, clients: codes.map((code) => codeIn(studio, code)) };
  });
  const clients = studios.flatMap((studio) =>
    demo.clients.map((client) => ({ ...client, name: `${studio}-${client.name}`, code: codeIn(studio, client.code) })),
  );
  return { ...demo, historyDays: 730, people, clients };
}

/** Its exports as downloaded on `date`. Those of one anchor agree about the past. */
export function writeLargeAgency(folder: string, size: number, date: IsoDate, anchor = date): void {
  mkdirSync(folder, { recursive: true });
  const files = downloadExports(largeAgency(size, anchor), date);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
}
