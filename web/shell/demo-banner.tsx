import type { ReactElement } from 'react';
import { OwnDataButton } from './own-data-button.js';

export function DemoBanner(): ReactElement {
  return (
    <div className="banner">
      <span>
        <strong>Demo.</strong> This agency is invented.
      </span>
      <OwnDataButton />
    </div>
  );
}
