import { build } from 'rolldown';

/** Node takes a millisecond or more for each module that it loads, so these go in with Cadre's own thousand. */
const INSIDE = [
  ...[
    '@hono',
    '@modelcontextprotocol',
    '@prisma',
    'better-auth',
    'commander',
    'd3-scale',
    'decimal.js',
    'diff',
    'filtrex',
  ],
  ...[
    'hono',
    'jose',
    'lru-cache',
    'luxon',
    'marked',
    'nodemailer',
    'openai',
    'papaparse',
    'pg',
    'string-width',
    'undici',
    'uuid',
  ],
  ...['wrap-ansi', 'yaml', 'zod'],
];

/** A package must stay outside if it finds files beside its own, or shares classes with one that does, as Temporal's do. */
function isOutside(id, importer = '') {
  const isPackage = /^[^./]/.test(id);
  return isPackage && !importer.includes('/node_modules/') && !INSIDE.includes(id.split('/')[0]);
}

await build({
  input: ['./dist/cli/main.js', './dist/cli/worker-child.js'],
  platform: 'node',
  external: isOutside,
  output: { dir: 'dist/command', cleanDir: true, comments: { legal: true, annotation: false, jsdoc: false } },
});
