import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { createDeployment, type Deployment } from '../support/deployment.js';
import { createFirstAccount, launchChromium, newVisitor, settled } from './chromium.js';

/** A deployment and a browser for the tests of one file, which run in order. Any error in a console fails its test. */
export function portalForFile() {
  let browser: Browser;
  const consoles: string[][] = [];
  const portal = {
    ...({} as { deployment: Deployment; page: Page; url: string }),
    async visitor() {
      const { page, errors } = await newVisitor(browser);
      consoles.push(errors);
      return page;
    },
    /** Starts `cadre start` or `cadre api`, and waits for its address. */
    async serve(command: 'start' | 'api') {
      const server = portal.deployment.spawn([command]);
      [, portal.url] = await server.waitFor(/Portal +(http\S+)\n/);
      return server;
    },
    /** Starts the demo, signs in as its first account, and waits for its first brief. */
    async enterDemo() {
      portal.deployment.env.CADRE_ORG = 'demo';
      const server = await portal.serve('start');
      await createFirstAccount(portal.page, (await server.waitFor(/http\S+\/setup#\S+/))[0]);
      await portal.page.getByRole('link', { name: 'Review in the inbox' }).waitFor();
    },
    async open(path: string, page = portal.page) {
      await page.goto(portal.url + path);
      await settled(page);
    },
    /** Chromium logs every refused request. A test that causes one claims it here. */
    expectRefusal(status: number) {
      const errors = consoles.flatMap((each) => each.splice(0));
      expect(new Set(errors)).toEqual(new Set([expect.stringContaining(`a status of ${status}`)]));
    },
    /** For `work` that takes away what the page polls: a poll may or may not fall before the page has left. */
    async mayRefuse(status: number, work: () => Promise<unknown>) {
      expect(consoles.flat()).toEqual([]);
      await work();
      const errors = consoles.flatMap((each) => each.splice(0));
      expect(errors.filter((error) => !error.includes(`a status of ${status}`))).toEqual([]);
    },
  };

  beforeAll(async () => {
    [browser, portal.deployment] = await Promise.all([launchChromium(), createDeployment()]);
    portal.page = await portal.visitor();
  });
  afterEach(() => expect(consoles.flatMap((errors) => errors.splice(0))).toEqual([]));
  afterAll(async () => {
    await browser?.close();
    await portal.deployment?.close();
  });
  return portal;
}

export const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true }).click();
export const follow = (page: Page, name: string | RegExp) =>
  page.getByRole('link', { name, exact: true }).first().click();
export const see = (page: Page, text: string | RegExp) =>
  page.getByText(text).filter({ visible: true }).first().waitFor();

/** Uploads files by name and text, and waits until they have been read. */
export async function upload(page: Page, files: Record<string, string>) {
  const chooser = page.waitForEvent('filechooser');
  await press(page, 'Choose files');
  const sent = page.waitForResponse(/exports\/files/);
  await (await chooser).setFiles(
    Object.entries(files).map(([name, text]) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) })),
  );
  await sent;
  await see(page, 'just as you downloaded them');
}
