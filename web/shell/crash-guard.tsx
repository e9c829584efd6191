import { Component, type ReactNode } from 'react';
import { Notice } from '../ui/notice.js';
import { Page } from '../ui/page.js';

/** Keeps the menu when a page throws. React has this for classes alone. */
export class CrashGuard extends Component<{ children: ReactNode }, { error: Error | null }> {
  override state: { error: Error | null } = { error: null };

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <Page
        title="This page could not be shown"
        lead="Your data is safe. Reload the page, and report this if it stays."
      >
        <Notice tone="bad">{this.state.error.message}</Notice>
      </Page>
    );
  }
}
