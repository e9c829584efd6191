import type { IsoDate } from '../calendar.js';
import { type Aliases, createNameResolver, type NameResolver } from '../names.js';
import type { OrganizationSettings } from '../organization-settings.js';
import type { Collection, RecordKind } from '../records.js';
import { type Money, moneyOf } from './currency.js';
import { Gap, SOURCE_NAMES } from './gap.js';

/** A snapshot, seen from one date under one organization's settings. */
export interface Dataset extends Collection {
  date: IsoDate;
  settings: OrganizationSettings;
  money: Money;
  name: NameResolver;
}

export function createDataset(
  collection: Collection,
  date: IsoDate,
  settings: OrganizationSettings,
  aliases: Aliases,
): Dataset {
  const name = createNameResolver(aliases);
  // The agency's own lists come first, so that theirs is the spelling that people see.
  for (const { person } of collection.records.capacity ?? []) name('person', person);
  for (const { project } of collection.records.budget ?? []) name('project', project);
  return { ...collection, date, settings, name, money: moneyOf(collection.records, settings) };
}

/** What Data Quality calls the source of a kind of record: its files, else the report that is missing. */
export function sourceOf(data: Collection, kind: RecordKind): string {
  const sources = data.coverage[kind]?.sources ?? [];
  return sources.length > 0 && sources.length <= 3 ? sources.join(', ') : SOURCE_NAMES[kind];
}

export function unreadSource({ unread }: Collection, kind: RecordKind): Gap | undefined {
  const source = unread?.find((each) => each.kind === kind)?.source;
  return source ? new Gap(source, `Its ${SOURCE_NAMES[kind].toLowerCase()} are missing from this run.`) : undefined;
}
