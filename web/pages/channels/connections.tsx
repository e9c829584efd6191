import type { ReactElement } from 'react';
import { useList } from '../../data/queries.js';
import { Loaded } from '../../ui/loaded.js';
import { ConnectionCard } from './connection-card.js';

export function Connections(): ReactElement {
  return (
    <Loaded query={useList('GET /api/v1/channels', {})}>
      {(items) => (
        <div className="pair">
          {items.map((connection) => (
            // A test's result is about one setup, and goes with it.
            <ConnectionCard key={`${connection.channel} ${connection.savedAt}`} connection={connection} />
          ))}
        </div>
      )}
    </Loaded>
  );
}
