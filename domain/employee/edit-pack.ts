import { isDeepStrictEqual } from 'node:util';
import { createTwoFilesPatch } from 'diff';
import { type Document, isMap, parseDocument } from 'yaml';
import { Fault } from '../errors.js';
import { skillIdsIn } from '../skills/read-skill.js';
import type { Autonomy } from './autonomy.js';
import type { Band, Rule, Schedule, SourceUse } from './config.js';
import { PACK_FILES, type Pack, readPack } from './pack.js';

export interface PackEdits {
  /** By KPI, then by rating. */
  thresholds?: Record<string, Record<string, Band>> | undefined;
  /** Null removes a rule. */
  rules?: Record<string, Rule | null> | undefined;
  schedule?: Schedule | undefined;
  autonomy?: Autonomy | undefined;
  sources?: SourceUse[] | undefined;
  persona?: string | undefined;
  name?: string | undefined;
  monogram?: string | undefined;
  /** The ids of those to switch on. */
  skills?: string[] | undefined;
}

/** Edits in place, so that comments and order survive and the diff shows only what changed. */
function editFile(text: string | undefined, edit: (document: Document) => void): string {
  const document = parseDocument(text ?? '');
  const print = (): string => document.toString({ lineWidth: 0 });
  const before = print();
  edit(document);
  return print() === before ? (text ?? '') : print();
}

function setChanged(document: Document, path: string[], was: object, now: object): void {
  const old = new Map(Object.entries(was));
  for (const field of old.keys()) if (!Object.hasOwn(now, field)) document.deleteIn([...path, field]);
  for (const [field, value] of Object.entries(now)) {
    if (isDeepStrictEqual(value, old.get(field))) continue;
    const at = [...path, field];
    const node = document.getIn(at);
    const nested = value?.constructor === Object && isMap(node) && !node.flow;
    if (nested) setChanged(document, at, old.get(field), value);
    else document.setIn(at, value && typeof value === 'object' ? document.createNode(value, { flow: true }) : value);
  }
}

function withoutDefaults({ everyDays, scope, ...use }: SourceUse): object {
  return { ...use, ...(everyDays > 1 && { everyDays }), ...(Object.keys(scope).length > 0 && { scope }) };
}

export function editPack(pack: Pack, edits: PackEdits): Pack {
  const { thresholds = {}, rules = {}, schedule, autonomy, sources, persona, name, monogram, skills } = edits;
  const { scorecard, escalation, employee, autonomy: present, persona: voice } = readPack(pack);
  const edited = {
    ...pack,
    [PACK_FILES.scorecard]: editFile(pack[PACK_FILES.scorecard], (document) => {
      for (const [key, bands] of Object.entries(thresholds)) {
        if (!Object.hasOwn(scorecard.kpis, key)) throw new Fault('invalid', `There is no KPI "${key}".`);
        if (Object.keys(bands).length === 0) document.deleteIn(['kpis', key, 'thresholds']);
        else setChanged(document, ['kpis', key, 'thresholds'], scorecard.kpis[key]?.thresholds ?? {}, bands);
      }
    }),
    [PACK_FILES.escalation]: editFile(pack[PACK_FILES.escalation], (document) => {
      for (const [key, rule] of Object.entries(rules)) {
        const was = Object.hasOwn(escalation, key) ? escalation[key] : undefined;
        if (rule) setChanged(document, [key], was ?? { wakeOnChange: false }, rule);
        else if (was) document.delete(key);
        const added = !was && isMap(document.contents) && document.contents.items.at(-1);
        if (rule && added) added.key = Object.assign(document.createNode(key), { spaceBefore: true });
      }
    }),
    [PACK_FILES.employee]: editFile(pack[PACK_FILES.employee], (document) => {
      if (schedule) setChanged(document, ['schedule'], employee.schedule, schedule);
      if (sources && !isDeepStrictEqual(sources, employee.sources))
        document.set('sources', sources.map(withoutDefaults));
      if (name !== undefined && name !== employee.name) document.set('name', name);
      if (monogram !== undefined && monogram !== employee.monogram) document.set('monogram', monogram);
      if (skills && !isDeepStrictEqual(new Set(skills), new Set(employee.skills ?? skillIdsIn(pack))))
        document.set('skills', document.createNode([...new Set(skills)], { flow: true }));
    }),
    ...(persona !== undefined && persona !== voice && { [PACK_FILES.persona]: `${persona}\n` }),
    ...(autonomy && {
      [PACK_FILES.autonomy]: editFile(pack[PACK_FILES.autonomy], (document) =>
        setChanged(document, [], present, autonomy),
      ),
    }),
  };
  return Object.fromEntries(Object.entries(edited).filter(([file, text]) => text !== '' || file in pack));
}

/** An edit prints its whole file anew, so YAML is compared as printed: spacing alone is no change. */
function comparable(pack: Pack, file: string): string {
  const text = pack[file] ?? '';
  return text && file.endsWith('.yaml') ? parseDocument(text).toString({ lineWidth: 0 }) : text;
}

/** A unified diff of each file that differs. */
export function diffPacks(before: Pack, after: Pack): { file: string; patch: string }[] {
  return [...new Set([...Object.values(PACK_FILES), ...Object.keys({ ...before, ...after }).sort()])]
    .filter((file) => before[file] !== after[file])
    .flatMap((file) => {
      const [was, now] = [comparable(before, file), comparable(after, file)];
      if (was === now) return [];
      const patch = createTwoFilesPatch(file, file, was, now, '', '', { context: 8 });
      return { file, patch: patch.slice(patch.indexOf('\n@@') + 1) };
    });
}
