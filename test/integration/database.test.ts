import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../store/database.js';
import { createDatabase } from '../support/deployment.js';

const READY = Buffer.from('Z\0\0\0\x05I');
const FIELDS = 'SFATAL\0C57P01\0Mterminating connection\0\0';
const FATAL = Buffer.from(`E\0\0\0${String.fromCharCode(FIELDS.length + 4)}${FIELDS}`);

test('a server that dies just as a connection is lent fails the transaction, and not the process', async () => {
  const url = new URL(await createDatabase());
  const target = { host: url.hostname, port: Number(url.port) };
  let dies = true;
  const proxy = createServer((near) => {
    const far = connect(target);
    for (const socket of [near, far]) socket.on('error', () => {});
    near.pipe(far);
    far.on('data', (bytes: Buffer) => {
      if (dies && bytes.subarray(-READY.length).equals(READY)) near.end(Buffer.concat([bytes, FATAL]));
      else near.write(bytes);
    });
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  url.port = `${proxy.address().port}`;
  const db = openDatabase(url.href);
  onTestFinished(async () => {
    await db.$disconnect();
    proxy.close();
  });

  const count = () => db.$transaction((tx) => tx.organization.count());
  await expect(count()).rejects.toThrow();
  dies = false;
  expect(await count()).toBe(0);
});
