// A server of the newer generation alone, on the official library. Run by itself, it serves over stdio.
import { McpServer } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';

export function modernServer() {
  const server = new McpServer({ name: 'modern', version: '1' });
  server.registerTool('about', { description: 'Names its process and variables.' }, () => ({
    content: [{ type: 'text', text: `pid ${process.pid}\n${Object.keys(process.env).sort().join(' ')}` }],
  }));
  return server;
}

if (process.argv[2] === 'stdio') serveStdio(modernServer, { legacy: 'reject' });
