import { expect, test } from 'vitest';
import { recordingsOf } from '../support/recordings.js';
import { connectGmail, download } from '../support/trackers.js';

const { json, unread } = recordingsOf('gmail');

/** A mailbox with the one recorded message, read on the day after it, and the ids of the attachments asked for. */
async function replaying(name: string) {
  const message = json(name);
  const { intercept, readAfresh } = await connectGmail();
  const asked: string[] = [];
  intercept(({ path }) => {
    if (path.endsWith('/profile')) return { body: { emailAddress: 'example@gmail.com' } };
    if (path.endsWith('/messages')) return { body: { messages: [{ id: message.id }], resultSizeEstimate: 1 } };
    if (path.endsWith(message.id)) return { body: message };
    if (!path.includes('/attachments/')) return;
    asked.push(path.split('/').at(-1));
    return { body: { size: 2, data: 'T0s=' } };
  });
  const date = new Date(Number(message.internalDate) + 86_400_000).toISOString().slice(0, 10);
  const { records, attachments } = await readAfresh({}, { date, settings: { timeZone: 'America/New_York' } });
  return { message, mails: records.message, files: attachments.found, asked };
}

test.each([
  ['plain-lowercase-headers.json', '2015-12-27T00:03:23', 'Subject Text', 'The actual message text goes here', []],
  ['alternative.json', '2015-12-27T00:03:57', 'cool man', 'wow', []],
  [
    'nested-with-attachments.json',
    '2015-12-27T00:04:32',
    'This is my jam',
    'cool stuff',
    [
      ['a3Ln90e_460s.jpg', 'image/jpeg', 66_308],
      ['feelthebern.jpg', 'image/jpeg', 100_446],
    ],
  ],
  [
    'text-file-attachment.json',
    '2016-08-04T21:19:01',
    'text attached',
    'as noted',
    [['a_text_file.txt', 'text/plain', 277_400]],
  ],
])('%s is read to its time, its words and its files', async (name, at, subject, text, stated) => {
  const { mails, files } = await replaying(name);
  const addresses = { from: 'example@gmail.com', to: 'example@gmail.com', ours: true, automatic: false };
  expect(mails).toMatchObject([{ at: `${at}.000Z`, subject, text, ...addresses }]);
  expect(files.map(({ name, declaredType, declaredBytes }) => [name, declaredType, declaredBytes])).toEqual(stated);
});

test("each file is fetched by its own part's id, and dated in the organization's zone", async () => {
  const { message, files, asked } = await replaying('nested-with-attachments.json');
  expect(files).toMatchObject([1, 2].map((part) => ({ id: `${message.id}/${part}`, date: '2015-12-26' })));
  for (const file of files) expect(`${await download(file, 200_000)}`).toBe('OK');
  expect(asked).toEqual(message.payload.parts.slice(1).map(({ body }) => body.attachmentId));
});

test('no recording was left out', () => expect(unread()).toEqual([]));
