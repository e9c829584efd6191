import type { Decimal } from 'decimal.js';
import { nameKey } from '../../../../domain/names.js';
import { quote } from '../cells/text.js';
import { EXPORT_LIMITS } from '../limits.js';
import { EXPORT_AGAIN, refuseRow } from '../refusal.js';
import { checkTotal, type Figures, firstDifference, type Line, sumOf } from './figures.js';

/** How far back an inner total looks for a namesake, so that a hostile report cannot take quadratic time. */
const NEARBY_ROWS = 200;

export interface Node extends Line {
  key: string;
  children: Node[];
  /** Its own figures and those of everything below it. */
  sums: Decimal[];
  /** The row that totals it. */
  total: Line | null;
  depth: number;
}

/**
 * Rebuilds the hierarchy, which a CSV file does not indent: `Total for X` closes an open row named X, and the rows
 * between are its children. Every total is checked on the way.
 */
export function buildTree({ lines, columns }: Figures): Node[] {
  const open: Node[] = [];
  const openByKey = new Map<string, Node[]>();
  const totalled = lines.map(({ label }) => keyOf(/^total (?:for )?(.+)/i.exec(label)?.[1] ?? ''));
  const lastTotal = new Map(totalled.map((key, index) => [key, index]));
  const saysFor = lines.some(({ label }) => /^total for /i.test(label));
  const sumFrom = (node: Node): Decimal[] =>
    sumOf(
      open.slice(open.lastIndexOf(node)).map(({ sums }) => sums),
      columns.length,
    );

  for (const [index, line] of lines.entries()) {
    if (!line.label) refuseRow(line.row.line, `it has figures but no name. ${EXPORT_AGAIN}`);
    const key = totalled[index] ?? '';
    const named = openByKey.get(key) ?? [];
    const nearest = named.at(-1);
    // Older reports write "Total X", which in a newer one can only be a name, such as Total Rewards.
    if (!(saysFor ? /^total for /i.test(line.label) : nearest)) {
      const node = {
        ...line,
        key: keyOf(line.label),
        children: [],
        sums: sumOf([line.figures], columns.length),
        total: null,
        depth: 1,
      };
      open.push(node);
      if (!openByKey.get(node.key)?.push(node)) openByKey.set(node.key, [node]);
      continue;
    }
    if (!nearest) refuseRow(line.row.line, `${quote(line.label)} totals a row that is missing. ${EXPORT_AGAIN}`);
    // An account may bear its parent's name. The last total of that name belongs to the heading.
    const isLast = lastTotal.get(key) === index;
    const candidates = named
      .slice(-3)
      .reverse()
      .filter((node) => isLast || open.length - open.lastIndexOf(node) <= NEARBY_ROWS);
    const fitting = candidates.filter((node) => firstDifference(line, sumFrom(node)) < 0);
    const heading = isLast ? fitting.findLast(({ bare }) => bare) : undefined;
    const parent = heading ?? fitting.find((node) => node !== open.at(-1)) ?? fitting[0] ?? nearest;
    parent.sums = sumFrom(parent);
    checkTotal(line, parent.sums, columns);
    parent.total = line;
    parent.children = open.splice(open.lastIndexOf(parent) + 1);
    parent.depth = parent.children.reduce((deepest, { depth }) => Math.max(deepest, depth + 1), 1);
    if (parent.depth > EXPORT_LIMITS.reportDepth)
      refuseRow(line.row.line, `rows nest over ${EXPORT_LIMITS.reportDepth} deep, which is the limit.`);
    for (const node of [parent, ...parent.children]) if (node === parent || !node.total) openByKey.get(node.key)?.pop();
  }
  return open;
}

/** A total may repeat its account's number or leave it out. */
function keyOf(label: string): string {
  return nameKey(label)
    .replace(/^\d[\d.-]{2,} (?:[·-] )?/, '')
    .replaceAll('&', 'and');
}

/** The node and all below it, each with the nodes that lead to it, itself included. */
export function descend(node: Node, above: Node[] = []): { node: Node; path: Node[] }[] {
  const path = [...above, node];
  return [{ node, path }, ...node.children.flatMap((child) => descend(child, path))];
}

/** The path below its first node, or that node's own name for what is posted to it directly. */
export function accountOf(path: Node[]): string {
  return (path.length > 1 ? path.slice(1) : path).map(({ label }) => label).join(':');
}
