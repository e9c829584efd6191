import type { Chosen } from './budget.js';
import type { Trace } from './situation.js';

function byLabel(pieces: Chosen[]): [Chosen, Chosen[]][] {
  const groups = new Map<string, [Chosen, Chosen[]]>();
  for (const piece of pieces) {
    const key = `${piece.place} ${piece.label}`;
    if (!groups.has(key)) groups.set(key, [piece, []]);
    groups.get(key)?.[1].push(piece);
  }
  return [...groups.values()];
}

const tokensOf = (pieces: Chosen[]): number => pieces.reduce((sum, { tokens }) => sum + tokens, 0);

function describeLoss([{ label, place }, group]: [Chosen, Chosen[]]): string[] {
  const lost = group.filter(({ text }) => !text).length;
  if (lost === group.length) return [label];
  if (lost > 0 && place !== 'task') return [`${label}: ${lost} of ${group.length}`];
  return group.some(({ dropped }) => dropped > 0) ? [`${label}: part of the text`] : [];
}

/** A lesson's note and its changes are sent apart, each under its opening line, and are one entry here. */
function memoryOf(kept: Chosen[]): Trace['memory'] {
  const entries = new Map<string, Trace['memory'][number]>();
  for (const { id, text, recalled } of kept) {
    if (!id || !recalled) continue;
    const key = `${recalled.kind} ${id}`;
    const first = entries.get(key)?.text;
    entries.set(key, { id, ...recalled, text: first ? first + text.replace(/^.*/, '') : text });
  }
  return [...entries.values()];
}

export function traceOf(cause: Trace['cause'], chosen: Chosen[], styleTokens: number, budget: number): Trace {
  const kept = chosen.filter(({ text }) => text);
  const context = byLabel(kept).flatMap(([{ place, label, id, citation }, group]): Trace['context'] => {
    if (place === 'skill' || place === 'memory') return [];
    return [
      {
        kind: place === 'request' ? 'comments' : place,
        label,
        ...(id && { id }),
        ...(citation && { citation }),
        tokens: tokensOf(group),
      },
    ];
  });
  return {
    cause,
    skills: kept.flatMap(({ skill }) => skill ?? []),
    context: [{ kind: 'style', label: 'House style and the form of the reply', tokens: styleTokens }, ...context],
    memory: memoryOf(kept),
    leftOut: byLabel(chosen).flatMap(describeLoss),
    tokens: { used: styleTokens + tokensOf(kept), budget },
  };
}
