import type { MarkedToken, Token } from 'marked';
import { createElement, Fragment, type ReactNode } from 'react';
import { known } from '../../domain/report/lex.js';
import { Inline } from './inline.js';
import { ReportTable } from './report-table.js';

export function Blocks({ tokens }: { tokens: Token[] }): ReactNode {
  return known(tokens).map((token, index) => <Fragment key={index}>{render(token)}</Fragment>);
}

function render(token: MarkedToken): ReactNode {
  switch (token.type) {
    case 'heading':
      // A document stands under one of the page's own second-level headings.
      return createElement(token.depth <= 2 ? 'h3' : 'h4', null, <Inline tokens={token.tokens} />);
    case 'paragraph':
      return (
        <p>
          <Inline tokens={token.tokens} />
        </p>
      );
    case 'text':
    case 'checkbox':
      return <Inline tokens={[token]} />;
    case 'list': {
      const items = token.items.map((item, index) => (
        <li key={index} className={item.task ? 'to-do' : undefined}>
          <Blocks tokens={item.tokens} />
        </li>
      ));
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case 'table':
      return <ReportTable table={token} />;
    case 'blockquote':
      return (
        <blockquote>
          <Blocks tokens={token.tokens} />
        </blockquote>
      );
    case 'code':
      return <pre>{token.text}</pre>;
    case 'hr':
      return <hr />;
    default:
      return <p>{token.raw}</p>;
  }
}
