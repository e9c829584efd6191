import type { Tokens } from 'marked';
import { createContext, type ReactNode, use } from 'react';

/** Off in a report, whose names come from other systems and may be written as links. */
export const LinksOutContext = createContext(false);

function safeAddress(href: string): URL | null {
  const url = URL.canParse(href) ? new URL(href) : null;
  return url && ['https:', 'http:', 'mailto:'].includes(url.protocol) ? url : null;
}

/** A link to the web or to an email address. Any other is shown as it was typed. */
export function OutsideLink({ link, children }: { link: Tokens.Link; children: ReactNode }): ReactNode {
  const url = use(LinksOutContext) && safeAddress(link.href);
  if (!url) return link.raw;
  // A model may have been talked into writing the link, so the reader sees where it leads.
  const place = url.host || url.pathname;
  const shown = [link.href, url.href, place].includes(link.text) || link.raw === link.text;
  return (
    <>
      <a href={url.href} target="_blank" rel="noreferrer">
        {children}
      </a>
      {!shown && <small> ({place})</small>}
    </>
  );
}
