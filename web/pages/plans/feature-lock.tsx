import type { ReactNode } from 'react';
import { featureLock } from '../../../domain/plans/locks.js';
import type { Feature } from '../../../domain/plans/plans.js';
import { useSession } from '../../shell/session.js';
import { Notice } from '../../ui/notice.js';

/** Why the plan lacks a feature, or null. This only explains: the server decides. */
export function useFeatureLock(feature: Feature): string | null {
  return featureLock(useSession().organization?.plan ?? null, feature);
}

export function FeatureNotice({ feature }: { feature: Feature }): ReactNode {
  const lock = useFeatureLock(feature);
  return lock && <Notice tone="neutral">{lock}</Notice>;
}
