import { build } from 'rolldown';

// Node takes a millisecond or more for each module that it loads, and Cadre has about a thousand. Packages stay outside.
await build({
  input: ['./dist/cli/main.js', './dist/cli/worker-child.js'],
  platform: 'node',
  external: /^[^./]/,
  output: { dir: 'dist/command', cleanDir: true },
});
