import type { FakeReply, FakeRequest } from './fake-model.js';
import { replies, teamReply } from './team-model.js';

/** Passes every case of the Product Owner's folder, and otherwise does what `teamReply` does. */
export function ableOwner(request: FakeRequest): FakeReply {
  const { text } = request;
  if (text.includes('Reset a forgotten password')) return replies.removal([13], 'It repeats work that has begun.');
  if (text.includes('Accountants ask'))
    return replies.spec({ goal: 'An accountant can download a PDF of an invoice.' });
  if (text.includes('Bookkeepers retype')) return replies.spec({ problem: 'People retype orders into a spreadsheet.' });
  if (text.includes('saved searches')) return replies.writeUp('Save, rename and share are a story each.');
  if (text.includes('profile photo')) return replies.writeUp('A file that is not an image is refused.');
  if (text.includes('spring release')) return replies.writeUp('You can download an invoice as PDF.');
  return teamReply(request);
}
