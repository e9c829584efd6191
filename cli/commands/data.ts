import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { z } from 'zod';
import { startErasure } from '../../api/orchestration/erasure.js';
import { type Person, phraseFor } from '../../domain/care/erasure.js';
import { RETAINED, RETAINED_KINDS } from '../../domain/care/retention.js';
import { personSchema, retentionSchema } from '../../domain/care/schemas.js';
import { Fault } from '../../domain/errors.js';
import { printable } from '../../domain/report/tokens.js';
import { counted, listed } from '../../domain/report/words.js';
import { erasureWorkflowId } from '../../domain/work.js';
import { requestErasure } from '../../store/care/erase-organization.js';
import { eraseDetails } from '../../store/care/erase-person.js';
import { listErasures } from '../../store/care/erasures.js';
import { openExport } from '../../store/care/export.js';
import { type Findings, findPerson } from '../../store/care/find-person.js';
import { getRetention, setRetention } from '../../store/care/retention.js';
import { listOrganizations } from '../../store/organizations.js';
import type { Scope } from '../../store/scope.js';
import { printRows } from '../output/plain-rows.js';
import type { Servers, Store } from '../servers/open.js';
import { withWorker } from '../servers/with-worker.js';

interface Options {
  name?: string[];
  email?: string;
  confirm?: string;
  removeUploads?: boolean;
}

/** Unlike other commands, these never make the organization: a mistyped name must not pass for an empty one. */
async function scopeIn({ db, keyring, settings }: Store, given?: string): Promise<Scope> {
  const slug = given ?? settings.organization;
  const all = await listOrganizations(db);
  const found = all.find((each) => each.slug === slug);
  const lead = given ? 'There is' : 'Set CADRE_ORG to one of';
  const others = all.length > 0 ? ` ${lead}: ${all.map((each) => each.slug).join(', ')}.` : '';
  if (!found) throw new Fault('not_found', printable(`There is no organization called ${slug}.${others}`));
  return { db, keyring, organizationId: found.id, actor: { type: 'command' } };
}

function parsed<T>(schema: z.ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value);
  if (error) throw new Fault('invalid', printable(`${error.issues[0]?.message}.`));
  return data;
}

const personOf = ({ name: names, email }: Options): Person => parsed(personSchema, { names, email });

export async function retention(store: Store, changes: string[]): Promise<number> {
  const scope = await scopeIn(store);
  const given = changes.map((each) => {
    const [kind = '', days] = each.split('=');
    if (!Object.hasOwn(RETAINED, kind))
      throw new Fault('invalid', `Give KIND=DAYS or KIND=forever. The kinds are ${listed(RETAINED_KINDS, 9)}.`);
    return [kind, days === 'forever' ? null : Number(days)];
  });
  if (given.length > 0) await setRetention(scope, parsed(retentionSchema.partial(), Object.fromEntries(given)));
  const { days } = await getRetention(scope);
  const rows = RETAINED_KINDS.map((kind) => [
    kind,
    days[kind] ? counted(days[kind], 'day') : 'forever',
    RETAINED[kind].goes,
  ]);
  printRows(['Kind', 'Kept', 'What goes'], rows);
  return 0;
}

export async function exportData(store: Store, file: string, options: Options): Promise<number> {
  const person = options.name || options.email !== undefined ? personOf(options) : undefined;
  const draft = `${file}.${process.pid}.unfinished`;
  try {
    await pipeline(await openExport(await scopeIn(store), person), createWriteStream(draft, { mode: 0o600 }));
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
  console.log(file);
  return 0;
}

function printFindings({ names, others, account, goes, stays, uploads }: Findings, fate: string): void {
  if (names.length > 0) console.log(printable(`Looked for: ${names.join('; ')}`));
  if (others.length > 0)
    console.log(printable(`Taken for somebody else, unless you give that name too: ${others.join('; ')}`));
  const rows = (places: Findings['goes'], what: string): string[][] =>
    places.map(({ place, count }) => [place, `${count}`, what]);
  printRows(['Where', 'Rows', 'The name'], [...rows(goes, fate), ...rows(stays, 'stays')]);
  if (account === 'sole') console.log(`Their account, and the key to their details in the audit log: ${fate}.`);
  if (account === 'shared')
    console.log('Another organization knows this email, so the account and its key stay. For those: cadre user erase');
  if (uploads.length > 0)
    console.log(printable(`Uploaded exports name them, and stay without --remove-uploads: ${uploads.join(', ')}`));
  console.log('A source that still has the name brings it back with the next run.');
}

export async function erasePerson(store: Store, options: Options): Promise<number> {
  const [scope, person] = [await scopeIn(store), personOf(options)];
  if (options.confirm === undefined) {
    printFindings(await findPerson(scope, person), 'would go');
    console.error(printable(`Nothing was erased. To erase for good, add: --confirm "${phraseFor(person)}"`));
    return 2;
  }
  const { confirm, removeUploads } = options;
  const erased = await eraseDetails(scope, { ...person, confirm, removeUploads });
  printFindings(erased, 'erased');
  console.log(`They now appear as ${erased.standIn}.`);
  return 0;
}

/** Given again after it was cut off, it goes on, and leaves alone a new organization that has taken the short name. */
export async function eraseOrganization(servers: Servers, slug: string, { confirm }: Options): Promise<number> {
  const [unfinished] = await listErasures(servers, { slug });
  const scope = unfinished ? undefined : await scopeIn(servers, slug);
  if (scope) await requestErasure(scope, confirm);
  const organizationId = (scope ?? unfinished)?.organizationId as string;
  console.error('Erasing. If this is cut off, give the command again, or start Cadre.');
  await withWorker(servers, async () => {
    await startErasure(servers, organizationId);
    await servers.temporal.workflow.result(erasureWorkflowId(organizationId));
  });
  console.log(printable(`${slug} is erased. Backups and exports that were taken before still hold it.`));
  return 0;
}
