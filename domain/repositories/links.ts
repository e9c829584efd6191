import { mentions } from './marks.js';

export interface OutsideLink {
  kind: 'issue' | 'pull_request';
  /** The address of its repository or project. */
  place: string;
  /** Its number there, or Jira's key. */
  externalId: string;
  url: string;
}

/** Of the action that publishes a story. */
export const publishingKey = (taskId: string): string => `story/${taskId}`;

const isNumber = (id: string): boolean => /^\d+$/.test(id);

export function labelOfLink({ kind, externalId }: Pick<OutsideLink, 'kind' | 'externalId'>): string {
  return `${kind === 'issue' ? 'Issue' : 'Pull request'} ${isNumber(externalId) ? '#' : ''}${externalId}`;
}

export const linkInMarkdown = (link: OutsideLink): string => `[${labelOfLink(link)}](<${link.url}>)`;

/** A task's text as the next team receives it. */
export function withLinks(body: string, links: OutsideLink[]): string {
  if (links.length === 0) return body;
  return `${body}\n\n### Delivered in\n\n${links.map(linkInMarkdown).join(', ')}`.trimStart();
}

/** Whether the text of a pull request at `place` names the issue. A bare number means something else in each repository. */
export function namesIssue(text: string, place: string, issue: OutsideLink): boolean {
  const { externalId, url } = issue;
  if (!isNumber(externalId)) return mentions(text, [externalId]);
  return mentions(text, [url, ...(place === issue.place ? [`#${externalId}`] : [])]);
}
