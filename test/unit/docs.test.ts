import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { marked } from 'marked';
import { expect, test, vi } from 'vitest';
import { organizationSettingsSchema } from '../../domain/organization-settings.js';
import { packageRoot } from '../../settings.js';

const read = (path: string) => readFileSync(join(packageRoot, path), 'utf8');
const manual = readdirSync(join(packageRoot, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);
const pages = ['README.md', ...manual];
const allCode = (page: string) => textsOf(page, 'codespan', 'code').join('\n');

function tokensOf(page: string, ...types: string[]) {
  const found: { text: string; href: string }[] = [];
  marked.walkTokens(marked.lexer(read(page)), (token) => {
    if (types.includes(token.type)) found.push(token as never);
  });
  return found;
}

function textsOf(page: string, ...types: string[]) {
  return tokensOf(page, ...types).map(({ text }) => text);
}

/** Each relative link, with its target as a path in the checkout. */
function linksOf(page: string) {
  return tokensOf(page, 'link', 'image')
    .filter(({ href }) => !/^[a-z]+:/.test(href))
    .map(({ href }) => {
      const [path, anchor] = href.split('#');
      return { href, anchor, target: path ? join(dirname(page), path) : page };
    });
}

/** As GitHub makes it of a heading. */
const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
const anchors = new Map(pages.map((page) => [page, textsOf(page, 'heading').map(anchorOf)]));

/** The real program, taken just before it would read its arguments. */
const parse = vi.spyOn(Command.prototype, 'parseAsync').mockReturnThis();
await import('../../cli/main.js');
const program = parse.mock.contexts[0] as Command;

function commandsUnder(parent: Command, prefix: string): [string, Command][] {
  return parent.commands.flatMap((command) => {
    const name = `${prefix} ${command.name()}`;
    return command.commands.length > 0 ? commandsUnder(command, name) : [[name, command]];
  });
}

test('every relative link and anchor resolves', () => {
  const broken = pages.flatMap((page) =>
    linksOf(page)
      .filter(
        ({ target, anchor }) =>
          !(anchor ? anchors.get(target)?.includes(anchor) : existsSync(join(packageRoot, target))),
      )
      .map(({ href }) => `${page}: ${href}`),
  );
  expect(broken).toEqual([]);
});

test('the index lists every page', () => {
  const listed = ['docs/README.md', ...linksOf('docs/README.md').map(({ target }) => target)];
  expect(manual.filter((page) => !listed.includes(page))).toEqual([]);
});

test('the list of commands has every command, with all of its options and no other', () => {
  const usages = textsOf('docs/commands.md', 'codespan');
  const commands = commandsUnder(program, 'cadre');
  const documented = commands.map(([name]) => {
    const own = usages.filter((usage) => `${usage} `.startsWith(`${name} `));
    return [name, own.length > 0 ? [...new Set(own.join(' ').match(/--[a-z-]+/g))].sort() : 'missing'];
  });
  const real = commands.map(([name, { options }]) => [name, options.map(({ long }) => long).sort()]);
  expect(real.length).toBeGreaterThan(30);
  expect(Object.fromEntries(documented)).toEqual(Object.fromEntries(real));
});

test('every command and npm script that a page names exists', () => {
  const commands = program.commands.map((command) => command.name());
  const scripts = Object.keys(JSON.parse(read('package.json')).scripts);
  const unknown = (page: string, pattern: RegExp, known: string[]) =>
    [...allCode(page).matchAll(pattern)]
      .filter(([, name]) => !known.includes(name as string))
      .map(([use]) => `${page}: ${use}`);
  expect(pages.flatMap((page) => unknown(page, /(?<=^|\$\(|[$|&] )cadre ([a-z]+)/gm, commands))).toEqual([]);
  expect(pages.flatMap((page) => unknown(page, /npm run (?:-s )?([a-z:]+)/g, scripts))).toEqual([]);
});

test('the page on running names every variable, and no page names one that nothing reads', () => {
  const variables = [...read('settings/variables.ts').matchAll(/^ {2}([A-Z][A-Z_]+):/gm)].map(
    ([, name]) => name as string,
  );
  const named = textsOf('docs/running.md', 'codespan');
  expect(variables.length).toBeGreaterThan(30);
  expect(variables.filter((name) => !named.includes(name))).toEqual([]);

  const ours = pages.flatMap((page) => allCode(page).match(/\bCADRE_[A-Z_]+/g) ?? []);
  const ofCompose = read('docker-compose.yml').match(/\bCADRE_[A-Z_]+/g) ?? [];
  expect(ours.filter((name) => ![...variables, ...ofCompose].includes(name))).toEqual([]);
});

test("the manual names each of an organization's settings", () => {
  const named = textsOf('docs/kpis.md', 'codespan').map((name) => name.split('.')[0]);
  expect(Object.keys(organizationSettingsSchema.shape).filter((name) => !named.includes(name))).toEqual([]);
});

test('the architecture names every workflow', () => {
  const workflows = [...read('workflows/index.ts').matchAll(/export \{ (\w+)/g)].map(([, name]) => name as string);
  const named = textsOf('docs/architecture.md', 'codespan');
  expect(workflows.filter((name) => !named.includes(name))).toEqual([]);
});
