/** Lines of a file in one of a team's repositories. */
export interface Citation {
  repositoryId: string;
  /** The repository's name. */
  repository: string;
  path: string;
  firstLine: number;
  lastLine: number;
  /** Null where the repository was being indexed. */
  commit: string | null;
}

export interface CodeHit extends Citation {
  text: string;
}

export function citationOf({ text: _, ...citation }: CodeHit): Citation {
  return citation;
}

export function cite({ repository, path, firstLine, lastLine }: Citation): string {
  return `${repository}/${path}:${firstLine}${lastLine > firstLine ? `-${lastLine}` : ''}`;
}

/** The portal's page for those lines. */
export function codePath({ repositoryId, path, firstLine, lastLine, commit }: Citation): string {
  const query = new URLSearchParams({ path, lines: `${firstLine}-${lastLine}`, ...(commit && { commit }) });
  return `/repositories/${repositoryId}/file?${query}`;
}
