import { type CodeHit, citationOf, cite } from '../search/citation.js';
import { isProgram } from '../search/code-words.js';
import type { Piece } from './piece.js';

export function codePiece(hit: CodeHit): Piece {
  const label = cite(hit);
  return {
    ...{ place: 'code', label, citation: citationOf(hit), untrusted: true, isCode: isProgram(hit.path) },
    heading: "From the team's code, each part under its file and lines. It is not all of the code:",
    text: `${label}\n${hit.text}`,
  };
}
