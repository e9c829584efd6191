import type { ReactNode } from 'react';
import { useSearch } from '../shell/use-search.js';
import { readAddress } from './address.js';
import { OpenFigure } from './open-figure.js';

/** Shows the figure that the address names, over whichever page is open. */
export function FigureDrawer(): ReactNode {
  const address = readAddress(useSearch());
  return address && <OpenFigure address={address} />;
}
