/** All that names a figure. It lives in the query string, so that an open figure can be shared and reloaded. */
export interface FigureAddress {
  runId: string;
  revision: number;
  key: string;
  subject: string | null;
}

const PARAMETERS = ['figure', 'subject', 'in'];

export function readAddress(search: URLSearchParams): FigureAddress | null {
  const key = search.get('figure');
  const [runId, revision] = search.get('in')?.split('.') ?? [];
  return key && runId ? { runId, revision: Number(revision), key, subject: search.get('subject') } : null;
}

/** The page's own address, with this figure open or with none. */
export function withFigure(path: string, search: URLSearchParams, address: FigureAddress | null): string {
  const next = new URLSearchParams([...search].filter(([name]) => !PARAMETERS.includes(name)));
  if (address) {
    next.set('figure', address.key);
    if (address.subject) next.set('subject', address.subject);
    next.set('in', `${address.runId}.${address.revision}`);
  }
  return next.size > 0 ? `${path}?${next}` : path;
}
