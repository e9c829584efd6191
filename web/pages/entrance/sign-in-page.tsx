import type { ReactNode } from 'react';
import { api } from '../../data/api.js';
import { queryClient, useApi } from '../../data/queries.js';
import { Field } from '../../ui/field.js';
import { type Entries, Form } from '../../ui/form.js';
import { Entrance } from './entrance.js';

async function signIn({ text }: Entries): Promise<void> {
  await api('POST /api/v1/auth/sign-in', { body: { email: text('email'), password: text('password') } });
  // What was fetched before a session ran out may be somebody else's.
  queryClient.removeQueries({ type: 'inactive' });
}

export function SignInPage(): ReactNode {
  const status = useApi('GET /api/v1/auth/status', {}, () => false);
  if (status.isLoading) return null;
  if (status.data?.claimed === false) {
    const lead = (
      <>
        Open the one-time link that <code>cadre start</code> printed in its terminal. If it is lost, start Cadre again
        for a new one.
      </>
    );
    return <Entrance title="Cadre is not set up yet" lead={lead} />;
  }
  return (
    <Entrance title="Sign in to Cadre">
      <Form submit="Sign in" action={signIn}>
        <Field label="Email" name="email" type="email" autoComplete="username" required />
        <Field label="Password" name="password" type="password" autoComplete="current-password" required />
      </Form>
      <p className="soft">Forgot your password? Ask an owner of your organization for a reset link.</p>
    </Entrance>
  );
}
