import { type Reading, readAmount } from './amounts.js';
import { after, before, type Item } from './items.js';
import { readHedge, readRange } from './qualifiers.js';

const NEGATIVE_BEFORE = /( (loss|deficit|overdraft) of| overdrawn by)$/;
const NEGATIVE_AFTER = /^(loss|deficit|overdrawn|in the red) /;
const NOT_A_COUNT =
  /^(thing|item|area|priorit|step|reason|takeaway|note|caveat|action|question|bright|concern|highlight|issue stands|way|option|idea|suggestion|recommendation|theme)/;

/** "One thing stands out" and "three priorities" count the text's own parts. */
function isTurnOfPhrase(items: Item[], start: number, { figure, next }: Reading): boolean {
  if (figure.unit || figure.form !== 'words') return false;
  const [led, follows] = [before(items, start), after(items, next - 1)];
  if (NOT_A_COUNT.test(follows.replace(/^(key|main|big|quick|more|other|clear|next|last|small) /, ''))) return true;
  return (
    figure.value === 1 &&
    ((/ (is|as)$/.test(led) && follows.startsWith('of ')) ||
      / (no|the|this|that|which|each|any|every|a \S+|the \S+ only)$/.test(led) ||
      /^(of (the|our)|off|time|on|by|to watch|another) /.test(follows))
  );
}

function readFigure(items: Item[], start: number): Reading | undefined {
  if (/^(no|none|nothing|nil|eliminated)$/.test(items[start]?.text ?? ''))
    return { figure: { value: 0, step: 0, form: 'none' }, next: start + 1 };
  const amount = readAmount(items, start);
  if (!amount || isTurnOfPhrase(items, start, amount)) return undefined;
  const reading = readRange(items, start, amount) ?? amount;
  const { figure, next } = reading;
  if (figure.sign) return reading;
  const led = before(items, start);
  if (NEGATIVE_BEFORE.test(led) || NEGATIVE_AFTER.test(after(items, next - 1)))
    Object.assign(figure, { sign: 'loss', value: -figure.value });
  return reading;
}

/** Brackets where a value is due are an accountant's minus. Anywhere else they are an aside. */
function takeBrackets(done: Item[], items: Item[], reading: Reading): void {
  if (done.at(-1)?.text !== '(' || items[reading.next]?.text !== ')' || reading.figure.sign) return;
  if (!/^$| (is|was|are|were|at|of|to|from|now|:)$/.test(before(done, done.length - 1))) return;
  done.pop();
  reading.next++;
  Object.assign(reading.figure, { sign: 'minus', value: -reading.figure.value });
}

/** Folds each figure's tokens, with its hedge, into one item. */
export function markFigures(items: Item[], text: string): Item[] {
  const done: Item[] = [];
  for (let index = 0; index < items.length; ) {
    const item = items[index] as Item;
    const reading =
      item.kind === 'word' || item.kind === 'number' || item.kind === 'mark' ? readFigure(items, index) : undefined;
    if (!reading) {
      done.push(item);
      index++;
      continue;
    }
    takeBrackets(done, items, reading);
    const start = readHedge(done, items, reading) ?? item.start;
    const end = items[reading.next - 1]?.end ?? item.end;
    const { figure } = reading;
    done.push({
      kind: 'figure',
      text: figure.form === 'none' ? item.text : '#',
      raw: text.slice(start, end),
      start,
      end,
      figure,
    });
    index = reading.next;
  }
  return done;
}
