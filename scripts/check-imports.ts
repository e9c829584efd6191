// Usage: check-imports.ts, in the folder to check.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { findViolations, layerNames } from './imports/rules.js';

function sourcesOf(layer: string): string[] {
  const inside = existsSync(layer) ? readdirSync(layer, { recursive: true, encoding: 'utf8' }) : [];
  const beside = existsSync(`${layer}.ts`) ? [`${layer}.ts`] : [];
  return [...beside, ...inside.map((name) => `${layer}/${name}`)].filter(
    (path) => /\.[cm]?[jt]sx?$/.test(path) && !path.startsWith('store/generated/'),
  );
}

const files = layerNames.flatMap(sourcesOf);
const violations = files.flatMap((path) => findViolations(path, readFileSync(path, 'utf8')));
console.log([...violations, `${files.length} files checked, ${violations.length} import rules broken.`].join('\n'));
process.exitCode = violations.length > 0 ? 1 : 0;
