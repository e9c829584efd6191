import { type ReactNode, use } from 'react';
import { Link, useLocation } from 'wouter';
import type { FactAddress } from '../../domain/report/markdown.js';
import { useSearch } from '../shell/use-search.js';
import { readAddress, withFigure } from './address.js';
import { ReadingContext } from './reading.js';

interface Props {
  to: FactAddress;
  /** Another run than the page's. */
  run?: { runId: string; revision: number };
  /** It shows the subject's name, and leaves the dotted line to the figure beside it. */
  isName?: boolean;
  children: ReactNode;
}

/** Opens a figure's drawer over the current page. */
export function FigureLink({ to, run, isName, children }: Props): ReactNode {
  const reading = use(ReadingContext);
  const [path] = useLocation();
  const search = useSearch();
  const source = run ?? to.run ?? reading;
  if (!source) return children;

  const { runId, revision } = source;
  const address = { runId, revision, key: to.key, subject: to.subject ?? null };
  const state = { fromFigure: readAddress(search) !== null };
  return (
    <Link
      className={isName ? 'plain' : 'figure'}
      href={withFigure(path, search, address)}
      state={state}
      aria-haspopup="dialog"
    >
      {children}
    </Link>
  );
}
