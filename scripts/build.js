// Usage: node scripts/build.js [LAST_STEP]
import { ensureBuilt } from './build/ensure.js';

await ensureBuilt(process.argv[2]);
