import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { Page } from '../ui/page.js';

export function NoPage({ forbidden }: { forbidden?: boolean }): ReactElement {
  return (
    <Page
      title={forbidden ? 'Your role does not include this page' : 'There is no such page'}
      lead={
        forbidden
          ? 'An owner of this organization can give you a role that does.'
          : 'The link may be old, or meant for another organization.'
      }
    >
      <div>
        <Link className="button" href="/">
          Go to Today
        </Link>
      </div>
    </Page>
  );
}
