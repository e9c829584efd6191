// Retakes docs/images/today.png from a fresh demo.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageRoot } from '../settings.js';
import { createFirstAccount, launchChromium, newVisitor, settled } from '../test/browser/chromium.js';
import { spawnCadre } from '../test/support/command.js';
import { until } from '../test/support/until.js';

/** The demo fills in eight earlier weeks in the background, and the trends need them. */
const DEMO_RUNS = 9;

const home = mkdtempSync(join(tmpdir(), 'cadre-screenshot-'));
const cadre = spawnCadre(['start'], { env: { CADRE_HOME: home, PORT: '0' } });
const browser = await launchChromium();
try {
  const [link] = await cadre.waitFor(/http\S+\/setup#\S+/);
  const { page } = await newVisitor(browser, { viewport: { width: 1360, height: 1000 }, deviceScaleFactor: 1.5 });
  await createFirstAccount(page, link);
  await until(async () => {
    const { items } = await (await page.request.get(new URL('/api/v1/runs', link).href)).json();
    return items.filter(({ finishedAt }: { finishedAt: string | null }) => finishedAt).length >= DEMO_RUNS;
  }, 90_000);
  await page.reload();
  await page.locator('.sparkline').first().waitFor();
  await settled(page);
  await page.screenshot({ path: join(packageRoot, 'docs/images/today.png') });
} finally {
  await browser.close();
  await cadre.stop();
  rmSync(home, { recursive: true, force: true });
}
