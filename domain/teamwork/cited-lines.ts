/** Lines of a file that a text points at. They say where something is, and measure nothing. */
export interface CitedLines {
  raw: string;
  /** Without its folders, which a model may leave out. Absent from "lines 3 to 9". */
  file: string | undefined;
  first: number;
  last: number;
}

const RANGE = String.raw`(\d{1,7})(?:(?:[-–]| to )(\d{1,7}))?(?![.,]?\d|%)`;
/** As `cite` writes it above a chunk. A path may have spaces, and a file no extension. */
const ALONE = new RegExp(String.raw`^[^\n/:]+/(?:[^\n:]*/)?([^\n/:]+):${RANGE}$`, 'gm');
const IN_A_SENTENCE = new RegExp(
  String.raw`(?<![\w./-])(?:[\w.-]+/)*([\w.-]*\.[a-z]\w*|(?<=/)[a-z][\w-]*):${RANGE}|\blines? ${RANGE}`,
  'gi',
);

/** Takes the citations out of a text. Only a source has them on lines of their own, as Cadre writes them. */
export function splitCitations(text: string, isSource: boolean): { rest: string; cited: CitedLines[] } {
  const cited: CitedLines[] = [];
  function take(raw: string, file: string | undefined, first: string, last = first): string {
    cited.push({ raw, file, first: Number(first), last: Number(last) });
    return '';
  }
  const rest = (isSource ? text.replace(ALONE, take) : text).replace(
    IN_A_SENTENCE,
    (raw, file, first, last, bareFirst, bareLast) => take(raw, file, first ?? bareFirst, last ?? bareLast),
  );
  return { rest, cited };
}

/** Whether both ends are among the lines that a run was shown. They may lie in two chunks. */
export function wasShown({ file, first, last }: CitedLines, shown: CitedLines[]): boolean {
  const same = shown.filter((each) => !file || each.file?.endsWith(file));
  return [first, last].every((line) => same.some((each) => each.first <= line && line <= each.last));
}
