import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { isPublicAddress, outboundFetch, PrivateAddress, refusePrivateHost } from '../../../integrations/outbound.js';

test('only addresses of the public internet are public', () => {
  const closed = `0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.1.1 172.16.0.1 172.31.255.255 192.168.0.1 192.0.2.1
    198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 2130706433 0x7f.1 :: ::1 ::ffff:10.0.0.1 ::7f00:1 fe80::1 fec0::1
    fd00::1 ff02::1 64:ff9b::a00:1 2002:a00:1:: 2001::1 2001:db8::1 nonsense`;
  expect(closed.split(/\s+/).filter(isPublicAddress)).toEqual([]);
  const open = ['8.8.8.8', '172.32.0.1', '100.128.0.1', '2606:4700::1111', '::ffff:8.8.8.8'];
  expect(open.filter(isPublicAddress)).toEqual(open);
});

test('a private address is reached only where it is allowed, and no redirect is followed', async () => {
  const paths = [];
  const server = createServer((request, response) => {
    paths.push(request.url);
    response.writeHead(307, { Location: '/next' }).end();
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const { port } = server.address();

  for (const host of ['127.0.0.1', 'localhost', '[::ffff:127.0.0.1]']) {
    await expect(outboundFetch(false)(`http://${host}:${port}/`)).rejects.toBeInstanceOf(PrivateAddress);
    await expect(refusePrivateHost(`http://${host}:${port}/`)).rejects.toBeInstanceOf(PrivateAddress);
  }
  expect(paths).toEqual([]);
  expect((await outboundFetch(true)(`http://127.0.0.1:${port}/first`)).status).toBe(307);
  expect(paths).toEqual(['/first']);
});
