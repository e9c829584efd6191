// Runs the checkout's `cadre` in this process, so that signals, standard input and the exit status are its own.
import { fileURLToPath } from 'node:url';
import { ensureBuilt } from './build/ensure.js';

// npm moves to the checkout before it runs a script.
const isNpmScript = process.env.npm_lifecycle_script?.includes('scripts/cadre.js');
const typedIn = (isNpmScript && process.env.INIT_CWD) || process.cwd();
await ensureBuilt();
process.chdir(typedIn);

const main = new URL('../dist/command/main.js', import.meta.url);
process.argv[1] = fileURLToPath(main);
await import(main.href);
