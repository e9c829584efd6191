import type { ReactElement, ReactNode } from 'react';
import { listed } from '../../../domain/report/words.js';
import type { ReplyOf } from '../../data/api.js';
import { useApi } from '../../data/queries.js';
import { useSearch } from '../../shell/use-search.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';

export type Prefill = ReplyOf<'GET /api/v1/seats/{id}/prefill'>;

interface Props {
  seatId: string | undefined;
  children(prefill: Prefill): ReactNode;
}

function OfSeat({ seatId, children }: Props & { seatId: string }): ReactElement {
  return (
    <Loaded query={useApi('GET /api/v1/seats/{id}/prefill', { params: { id: seatId } }, () => false)}>
      {children}
    </Loaded>
  );
}

/** What the hire form starts with: the seat's, or for a new seat what the gap finder has put in the address. */
export function Prefilled({ seatId, children }: Props): ReactNode {
  const search = useSearch();
  if (seatId) return <OfSeat seatId={seatId}>{children}</OfSeat>;
  const skills = search.get('skills')?.split(',') ?? [];
  return children({ template: null, folder: search.get('role'), skills, unavailable: [], dial: null });
}

export function PrefillNotice({ prefill: { template, unavailable } }: { prefill: Prefill }): ReactNode {
  return (
    template && (
      <Notice tone="neutral">
        Filled in from the template {template}.
        {unavailable.length > 0 && ` It also names ${listed(unavailable)}, which your plan or your library lacks.`}
      </Notice>
    )
  );
}
