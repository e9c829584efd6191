import { join } from 'node:path';
import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { DESKTOP, PHONE, settled } from './chromium.js';

async function seriousViolations(page: Page) {
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"] })');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/**
 * Holds what is on the screen to the rules that every page keeps, in light and dark, at desktop and phone width.
 * With SCREENSHOTS set to a folder, it saves a picture of each.
 */
export async function inspect(page: Page, name: string) {
  await settled(page);
  expect.soft(await page.locator('img:not([src="/favicon.svg"])').count(), `${name}: images`).toBe(0);
  const twice = page.locator('.tabs [aria-current] ~ [aria-current]');
  expect.soft(await twice.allInnerTexts(), `${name}: a second current tab`).toEqual([]);
  expect
    .soft(await page.locator('body').innerText(), `${name}: what no person should read`)
    .not.toMatch(
      /[\da-f]{8}-[\da-f]{4}-|\bundefined\b|\bNaN\b|\[object |\{"|\(fact:|&lt;|cadre (alias|settings|template)|timeMappings|could not be (loaded|shown)/,
    );

  for (const [device, viewport] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
    await page.setViewportSize(viewport);
    const widest = await page.evaluate(() => document.documentElement.scrollWidth);
    expect.soft(widest, `${name}: width on a ${device}`).toBeLessThanOrEqual(viewport.width);
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      // Colours do not change with the width, so the phone's layout is scanned in one theme.
      if (device === 'desktop' || colorScheme === 'light')
        expect.soft(await seriousViolations(page), `${name}: ${device}, ${colorScheme}`).toEqual([]);
      if (!process.env.SCREENSHOTS) continue;
      const path = join(process.env.SCREENSHOTS, `${name}-${device}-${colorScheme}.png`);
      await page.screenshot({ path, fullPage: (await page.getByRole('dialog').count()) === 0 });
    }
  }
}
