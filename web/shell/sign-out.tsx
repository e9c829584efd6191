import { LogOut } from 'lucide-react';
import type { ReactElement } from 'react';
import { api } from '../data/api.js';
import { ActionButton } from '../ui/action-button.js';
import { leave } from './leave.js';

export function SignOut(): ReactElement {
  return (
    <ActionButton
      look="quiet"
      aria-label="Sign out"
      action={() => api('POST /api/v1/auth/sign-out').then(() => leave('/'))}
    >
      <LogOut />
    </ActionButton>
  );
}
