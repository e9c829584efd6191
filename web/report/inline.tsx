import { Square, SquareCheck } from 'lucide-react';
import type { MarkedToken, Token } from 'marked';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'wouter';
import { filePath } from '../../domain/attachments/text.js';
import { known } from '../../domain/report/lex.js';
import { type FactAddress, factAddress, passageAddress } from '../../domain/report/markdown.js';
import { FigureLink } from '../figure/figure-link.js';
import { OutsideLink } from './outside-link.js';
import { textOf } from './tokens.js';

/** A link to a fact or a passage becomes a control. An image or HTML is shown as it was typed. */
export function Inline({ tokens }: { tokens: Token[] | undefined }): ReactNode {
  return known(tokens).map((token, index) => <Fragment key={index}>{render(token)}</Fragment>);
}

function render(token: MarkedToken): ReactNode {
  switch (token.type) {
    case 'strong':
      return (
        <strong>
          <Inline tokens={token.tokens} />
        </strong>
      );
    case 'em':
      return (
        <em>
          <Inline tokens={token.tokens} />
        </em>
      );
    case 'del':
      return (
        <s>
          <Inline tokens={token.tokens} />
        </s>
      );
    case 'checkbox':
      return token.checked ? <SquareCheck role="img" aria-label="Done" /> : <Square role="img" aria-label="Not done" />;
    case 'codespan':
      return <code>{token.text}</code>;
    case 'br':
      return <br />;
    case 'escape':
      return token.text;
    case 'text':
    case 'paragraph':
      return token.tokens ? <Inline tokens={token.tokens} /> : token.text;
    case 'link': {
      const passage = passageAddress(token.href);
      if (passage)
        return (
          <Link href={filePath(passage.attachmentId, passage.position)}>
            <Inline tokens={token.tokens} />
          </Link>
        );
      const address = addressOf(token.href);
      return address ? (
        <FigureLink to={address} isName={address.subject === textOf(token.tokens)}>
          <Inline tokens={token.tokens} />
        </FigureLink>
      ) : (
        <OutsideLink link={token}>
          <Inline tokens={token.tokens} />
        </OutsideLink>
      );
    }
    default:
      return token.raw;
  }
}

function addressOf(href: string): FactAddress | null {
  try {
    return factAddress(href);
  } catch {
    return null; // Its subject is not percent-encoded text.
  }
}
