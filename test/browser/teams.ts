import type { Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import { createFirstAccount, PASSWORD } from './chromium.js';
import type { portalForFile } from './portal.js';

type Portal = ReturnType<typeof portalForFile>;

/** Calls the API under /api/v1 as the person who is signed in on the page. It must succeed. */
function apiOf({ url }: Portal, page: Page) {
  return async (endpoint: string, data?: object) => {
    const [method, path] = endpoint.split(' ');
    const reply = await page.request.fetch(`${url}/api/v1${path}`, { method, data, headers: { Origin: url } });
    const text = await reply.text();
    expect(reply.ok(), `${endpoint}: ${text}`).toBe(true);
    return text && JSON.parse(text);
  };
}

/** Ada owns a Product team with Piper, whose finished stories go to a QA team with Quinn. No model is connected. */
export async function openTeams(portal: Portal) {
  const server = await portal.serve('api');
  portal.deployment.spawn(['worker']);
  await createFirstAccount(portal.page, (await server.waitFor(/http\S+\/setup#\S+/))[0]);
  const api = apiOf(portal, portal.page);

  const product = await api('POST /teams', { name: 'Product' });
  const qa = await api('POST /teams', { name: 'QA' });
  const hire = (slug: string, name: string, teamId: string) =>
    api('POST /employees', { slug, name, teamId, dial: 'draft_only' });
  const piper = await hire('product-owner', 'Piper Vale', product.id);
  await hire('qa', 'Quinn Ash', qa.id);
  const link = await api('POST /team-links', {
    fromTeamId: product.id,
    toTeamId: qa.id,
    carries: 'story',
    creates: 'test',
  });

  /** Somebody with a role on the Product team alone, signed in on the page. */
  async function join(page: Page, name: string, role: string) {
    const email = `${name.replace(' ', '.').toLowerCase()}@example.com`;
    const { url } = await api('POST /invitations', { email, role, scopeId: product.id });
    const theirs = apiOf(portal, page);
    await theirs('POST /auth/invitation', { token: new URL(url).hash.slice(1), name, password: PASSWORD });
    return { page, api: theirs, id: (await theirs('GET /me')).user.id as string };
  }

  return { api, product, qa, piper, link, join };
}

export const column = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const card = (within: Page | Locator, title: string) => within.locator('[data-card]').filter({ hasText: title });
export const titlesIn = (page: Page, name: string) => column(page, name).locator('[data-card] strong').allInnerTexts();

/** A point just inside the top or the bottom of an element. */
export async function edgeOf(element: Locator, edge: 'top' | 'bottom') {
  const box = await element.boundingBox();
  if (!box) throw new Error(`${element} is not on the screen.`);
  return { x: box.x + box.width / 2, y: box.y + (edge === 'top' ? 8 : box.height - 8) };
}

/** Carries a card with the mouse until the board shows where it would land. The button is still down. */
export async function carry(page: Page, title: string, to: { x: number; y: number }) {
  await card(page, title).hover();
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 8 });
  await page.locator('.drop-under, .drop-on-top').waitFor({ state: 'attached' });
}
