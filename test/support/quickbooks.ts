import { onTestFinished } from 'vitest';
import { readSource } from '../../integrations/sources/read-source.js';
import { startFakeQuickBooks } from './fake-quickbooks.js';
import { liveContextOf } from './live-source.js';

/** A fake QuickBooks and a connection to it that needs no database. */
export async function connectQuickBooks(scope = {}, options = {}) {
  const fake = await startFakeQuickBooks();
  onTestFinished(fake.close);
  const { secret, ...connection } = fake.connection();
  const [source, context] = [{ ...connection, scope }, liveContextOf(secret, options)];
  return { fake, source, context, read: () => readSource(source, context) };
}
