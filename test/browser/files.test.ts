import { expect, test } from 'vitest';
import { AGENCY } from '../support/agency.js';
import { analyzeJson } from '../support/analyze.js';
import { pdf, png, scan } from '../support/documents.js';
import { createFirstAccount } from './chromium.js';
import { inspect } from './inspect.js';
import { follow, portalForFile, press, see } from './portal.js';

const portal = portalForFile();

test('files are uploaded, searched, opened at a page, cited and deleted', async () => {
  const { page } = portal;
  await analyzeJson(portal.deployment, AGENCY, { org: 'default' });
  const server = await portal.serve('start');
  await createFirstAccount(page, (await server.waitFor(/http\S+\/setup#\S+/))[0]);
  await follow(page, 'Files');
  await see(page, 'No files yet');
  await inspect(page, 'files-empty');

  const files = {
    'Fernhill contract.pdf': pdf(['Services agreement', 'Invoices are payable in 45 days.\n<img src=x> stays text.']),
    'receipt.png': png(await scan('Invoice paid in full')),
    'salaries.pdf': pdf(['Secret'], { password: 'sesame' }),
  };
  const chooser = page.waitForEvent('filechooser');
  await press(page, 'Choose files');
  await (await chooser).setFiles(Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: '' })));
  await see(page, 'It is encrypted');
  await see(page, /Files are read in a (full|partial) sandbox/);
  await inspect(page, 'files');

  await page.getByLabel('Search the files').pressSequentially('invoice');
  await see(page, 'paid in full');
  await inspect(page, 'files-search');
  await follow(page, 'Fernhill contract.pdf, page 2');
  await see(page, 'Read from the beginning');
  await see(page, '<img src=x> stays text.');
  expect(await page.locator('mark').allInnerTexts()).toEqual(['Invoices']);
  await inspect(page, 'file');

  await follow(page, 'Ask');
  await page.getByLabel('Your question').fill('What does the contract say is payable?');
  await press(page, 'Ask');
  await see(page, 'quoted and not checked');
  await inspect(page, 'file-cited');
  await follow(page, 'Fernhill contract.pdf, page 2');
  await see(page, 'Read from the beginning');

  await follow(page, 'Files');
  await press(page, 'Delete Fernhill contract.pdf');
  await press(page, 'Delete');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await page.getByLabel('Search the files').fill('payable');
  await see(page, 'Nothing found');
});
