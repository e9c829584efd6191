import type { ReactElement } from 'react';
import { formatInstant } from '../../format/dates.js';
import { useSession } from '../../shell/session.js';
import { CopyField } from '../../ui/copy-field.js';

export interface IssuedLink {
  url: string;
  expiresAt: string;
}

export function LinkToSend({ link }: { link: IssuedLink }): ReactElement {
  const { timeZone } = useSession();
  return (
    <div className="stack" role="status">
      <p>
        Send them this link yourself. It is shown only now, and works once, until{' '}
        {formatInstant(link.expiresAt, timeZone)}.
      </p>
      <CopyField label="One-time link" value={link.url} />
    </div>
  );
}
