import type { ReactElement } from 'react';
import { useApi } from '../../data/queries.js';
import { Notice } from '../../ui/notice.js';
import { Problems } from './refusal.js';

export function RepositoryTrouble(): ReactElement {
  const { problem, skipped = [] } = useApi('GET /api/v1/skill-repository', {}).data ?? {};
  return (
    <>
      {problem && (
        <Notice tone="bad" title="The repository cannot be read">
          {problem} The skills stay as they were.
        </Notice>
      )}
      {skipped.length > 0 && (
        <Notice tone="warning" title="Some folders in the repository were passed over">
          <Problems problems={skipped} />
        </Notice>
      )}
    </>
  );
}
