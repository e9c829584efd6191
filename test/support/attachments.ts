import type { Office } from './office.js';
import { until } from './until.js';

function formWith(name: string, content: string | Uint8Array, type = '') {
  const form = new FormData();
  form.set('file', new File([content], name, { type }));
  return form;
}

/** Uploads a file to the office's analyst, and gives it once it has been read or skipped. */
export async function giveFile(office: Office, name: string, content: string | Uint8Array, type?: string) {
  const { id } = await office.ask('POST /employees/{employee}/attachments', formWith(name, content, type));
  return until(async () => {
    const file = await office.ask(`GET /attachments/${id}`);
    return file.status !== 'queued' && file;
  });
}

export const searchFiles = (office: Office, q: string) =>
  office.list('/employees/{employee}/attachments/search', { q });

/** What a run's Data Quality says of files, by name. */
export function fileNotes({ results }) {
  const notes = results.dataQuality.filter(({ message }) => /attachment|uploaded file/i.test(message));
  return Object.fromEntries(notes.map(({ source, message }) => [source, message]));
}
