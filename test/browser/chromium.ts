import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';

export const DESKTOP = { width: 1360, height: 900 };
export const PHONE = { width: 390, height: 844 };
export const PASSWORD = 'a long enough password';

export function launchChromium() {
  const candidates = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)),
  );
  const executablePath = candidates.find(existsSync);
  if (!executablePath)
    throw new Error('No chromium was found on PATH. Install it, as with `apt-get install chromium`.');
  const quiet = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--no-first-run', ...quiet] });
}

/** A person with cookies of their own. `errors` gathers whatever their console, a script or the CSP complains of. */
export async function newVisitor(browser: Browser, options: BrowserContextOptions = {}) {
  const page = await browser.newPage({ viewport: DESKTOP, reducedMotion: 'reduce', ...options });
  page.setDefaultTimeout(30_000);
  const errors: string[] = [];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('dialog', (dialog) => {
    errors.push(`A script opened a dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  return { page, errors };
}

/** Waits until a page has its heading and nothing on it is loading. */
export async function settled(page: Page) {
  await page.waitForFunction(() => document.querySelector('h1') && !document.querySelector('[aria-busy]'));
  await page.evaluate(() => document.fonts.ready);
}

export async function createFirstAccount(page: Page, setupLink: string) {
  await page.goto(setupLink);
  await page.getByLabel('Your name').fill('Ada Moreno');
  await page.getByLabel('Email').fill('ada@example.com');
  await page.getByLabel('Password').fill(PASSWORD);
  await page.getByRole('button', { name: 'Create account' }).click();
  await page.getByRole('navigation', { name: 'Main' }).waitFor();
}
