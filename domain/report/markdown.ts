/** Makes anybody's text mean only itself, anywhere in a line of Markdown. */
export function escapeMarkdown(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[\\`*[\]<>|~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[#+-](?=[\s#+-]|$)/gu, '\\$&')
    .replace(/^(\d+)([.)])(?=\s|$)/, '$1\\$2');
}

/** Escapes text that links will be put around. It keeps its spaces, and a last "!" cannot make an image of a link. */
export function escapeBetweenLinks(text: string, isBeforeLink: boolean): string {
  const escaped = text.replace(/\S(.*\S)?/, escapeMarkdown);
  return isBeforeLink ? escaped.replace(/!$/, '\\!') : escaped;
}

export interface FactAddress {
  key: string;
  subject?: string | null;
  /** The run that has it, for text that is shown apart from that run. */
  run?: { runId: string; revision: number } | undefined;
}

/** A figure that opens to its fact. */
export function linkFigure(figure: string, { key, subject, run }: FactAddress): string {
  const name = encodeURIComponent(subject ?? '').replace(/[()*_!'~]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `[${figure}](fact:${key}${name && `/${name}`}${run ? `@${run.runId}.${run.revision}` : ''})`;
}

/** The fact behind a link's target; null for any other link, which a renderer shows as plain text. */
export function factAddress(href: string): FactAddress | null {
  const [, key, subject, runId, revision] = /^fact:(\w+)(?:\/(.+?))?(?:@([\da-f-]{36})\.(\d+))?$/.exec(href) ?? [];
  const run = runId && { run: { runId, revision: Number(revision) } };
  return key ? { key, subject: subject ? decodeURIComponent(subject) : null, ...run } : null;
}

/** A subject's name, which opens to the fact that it is named for. */
export function linkName(address: FactAddress): string {
  return linkFigure(escapeMarkdown(address.subject ?? ''), address);
}

export interface PassageAddress {
  attachmentId: string;
  position: number;
}

/** A title that opens to a passage of a file. */
export function linkPassage(title: string, { attachmentId, position }: PassageAddress): string {
  return `[${escapeMarkdown(title)}](passage:${attachmentId}/${position})`;
}

export function passageAddress(href: string): PassageAddress | null {
  const [, attachmentId, position] = /^passage:([\da-f-]{36})\/(\d{1,7})$/.exec(href) ?? [];
  return attachmentId ? { attachmentId, position: Number(position) } : null;
}

/** An escape is passed over first, so that an escaped bracket opens no link. */
const ESCAPE_OR_LINK = /\\.|\[((?:\\.|[^[\]\\])*)\]\(((?:fact|passage):[^()\s]*)\)/g;

/** Replaces each link to a fact, which is handed over as its Markdown text and its target. */
export function replaceFactLinks(markdown: string, replace: (text: string, href: string) => string): string {
  return markdown.replace(ESCAPE_OR_LINK, (whole, text: string, href?: string) =>
    href?.startsWith('fact:') ? replace(text, href) : whole,
  );
}

/** Says of each figure that does not say so yet which run it is from. */
export function pinFigures(markdown: string, run: FactAddress['run']): string {
  return replaceFactLinks(markdown, (text, href) => linkFigure(text, { run, ...(factAddress(href) as FactAddress) }));
}

/** The Markdown that people read and forward. A passage loses its link too. */
export function withoutFactLinks(markdown: string): string {
  return markdown.replace(ESCAPE_OR_LINK, (whole, text?: string) => text ?? whole);
}

export function markdownTable(header: string[], rows: string[][]): string {
  const rule = header.map((title, column) =>
    column === 0 || title === 'Rating' || title === 'Target' ? '---' : '--:',
  );
  return [header, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
