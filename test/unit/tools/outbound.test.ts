import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { isListed, isPublicAddress } from '../../../domain/private-hosts.js';
import { PrivateAddress, refusePrivateHost } from '../../../integrations/address-guard.js';
import { outboundFetch } from '../../../integrations/outbound.js';
import { readSettings } from '../../../settings.js';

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

test('CADRE_PRIVATE_HOSTS lists names, addresses and ranges, with a port or without, beside the settings of its own', () => {
  const CADRE_PRIVATE_HOSTS = 'Ollama:11434, 10.0.5.0/24,192.168.1.9:443 [fd00::/64]';
  const { privateHosts } = readSettings({ CADRE_PRIVATE_HOSTS, SMTP_URL: 'smtp://relay' });
  const lists = (text) => {
    const [host, port, address] = text.split(' ');
    return isListed(privateHosts, { host, port: Number(port) }, address);
  };
  const open = [
    'ollama 11434 10.9.9.9',
    'a 22 10.0.5.7',
    'a 443 ::ffff:192.168.1.9',
    'a 80 fd00::7',
    'relay 587 10.1.1.1',
  ];
  const closed = ['ollama 7233 10.9.9.9', 'a 22 10.0.6.7', 'a 80 192.168.1.9', 'a 80 fd01::7', 'relay 25 10.1.1.1'];
  expect([...open, ...closed].filter(lists)).toEqual(open);

  expect([{}, { CADRE_PRIVATE_HOSTS: 'none' }].map((env) => readSettings(env).privateHosts)).toEqual([undefined, []]);
  for (const wrong of ['http://ollama', '10.0.5.0/33', 'a:70000', 'fd00::1', '*'])
    expect(() => readSettings({ CADRE_PRIVATE_HOSTS: wrong })).toThrow('CADRE_PRIVATE_HOSTS must be');
});
