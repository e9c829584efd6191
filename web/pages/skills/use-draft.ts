import { useEffect, useState } from 'react';
import { useSession } from '../../shell/session.js';
import { type Draft, isEdited } from './draft.js';

function keep(key: string, draft: Draft | undefined): boolean {
  try {
    if (draft) sessionStorage.setItem(key, JSON.stringify(draft));
    else sessionStorage.removeItem(key);
    return true;
  } catch {
    return false; // Storage is full or switched off.
  }
}

/** A draft outlasts a reload and a visit to another page. It belongs to its tab, so two tabs are two editors. */
export function useDraft(name: string): [Draft | undefined, (draft: Draft | undefined) => void] {
  const { user, organization } = useSession();
  const key = `cadre.draft ${user.id} ${organization?.id} ${name}`;
  const [draft, setDraft] = useState<Draft | undefined>(
    () => JSON.parse(sessionStorage.getItem(key) ?? 'null') ?? undefined,
  );
  const [kept, setKept] = useState(true);

  useEffect(() => {
    if (kept) return;
    const ask = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, [kept]);

  return [
    draft,
    (next) => {
      setDraft(next);
      setKept(keep(key, next && (isEdited(next) || next.follows !== undefined) ? next : undefined));
    },
  ];
}
