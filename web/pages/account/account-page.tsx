import type { ReactElement } from 'react';
import { canAnywhere, useSession } from '../../shell/session.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Page } from '../../ui/page.js';
import { Assistant } from './assistant.js';
import { PasswordForm } from './password-form.js';
import { SlackLink } from './slack-link.js';
import { Tokens } from './tokens.js';

export function AccountPage(): ReactElement {
  const session = useSession();
  const { name, email, platformAdmin } = session.user;
  const password = (
    <DialogButton label="Change password" title="Change your password">
      {() => <PasswordForm />}
    </DialogButton>
  );
  return (
    <Page
      title="My account"
      eyebrow="My account"
      headline={name}
      lead={platformAdmin ? `${email} · Platform admin` : email}
      actions={password}
    >
      {canAnywhere(session, 'own_tokens.manage') && <SlackLink />}
      {canAnywhere(session, 'own_tokens.manage') && <Assistant />}
      {canAnywhere(session, 'own_tokens.manage') && <Tokens />}
    </Page>
  );
}
