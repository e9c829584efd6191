import { capLines } from '../agent/transcript.js';
import { titleOf } from '../tools/describe.js';
import type { PastCall } from '../tools/offer.js';
import type { Piece } from './piece.js';

const ROOM = { arguments: 600, latest: 4000, earlier: 800 };

/** The newest first. */
export function callPieces(calls: PastCall[] = []): Piece[] {
  return calls
    .map((call, order): Piece => {
      const given = capLines(JSON.stringify(call.arguments, null, 1), ROOM.arguments).text;
      const { text, dropped } = capLines(
        call.result ?? 'Not known.',
        order === calls.length - 1 ? ROOM.latest : ROOM.earlier,
      );
      return {
        ...{ place: 'tool', order, label: `The result of ${titleOf(call)}`, untrusted: true, divisible: true },
        heading: `You called a tool for this, and it ${call.isError ? 'reported an error' : 'is done'}. Go on from its result:`,
        text: `${titleOf(call)}\n${given}\nResult${dropped > 0 ? ', in part' : ''}:\n${text}`,
        source: text,
      };
    })
    .reverse();
}
