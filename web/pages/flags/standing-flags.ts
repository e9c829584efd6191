import { useEffect } from 'react';
import { type ItemOf, useList } from '../../data/queries.js';
import { todayIn } from '../../format/dates.js';

export type StandingFlag = ItemOf<'GET /api/v1/employees/{id}/flags'>;

/** Every page of them, since any flag of a brief may be on any. */
export function useStandingFlags(employeeId: string): StandingFlag[] {
  const { data, hasNextPage, isFetching, isError, fetchNextPage } = useList('GET /api/v1/employees/{id}/flags', {
    params: { id: employeeId },
    query: { limit: 200 },
  });
  useEffect(() => {
    if (hasNextPage && !isFetching && !isError) fetchNextPage();
  }, [hasNextPage, isFetching, isError, fetchNextPage]);
  return data ?? [];
}

export function findFlag(
  flags: StandingFlag[],
  { rule, subject }: { rule: string; subject: string | null },
): StandingFlag | undefined {
  return flags.find((flag) => flag.rule === rule && flag.subject === subject);
}

export function isSnoozed({ snoozedUntil, snoozedUntilWorse }: StandingFlag, timeZone: string): boolean {
  return snoozedUntilWorse || (snoozedUntil !== null && snoozedUntil > todayIn(timeZone));
}

export function nameOf({ title, subject }: StandingFlag): string {
  return subject ? `${title}: ${subject}` : title;
}
