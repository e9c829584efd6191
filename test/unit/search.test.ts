import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asInput, readEmbeddings } from '../../domain/models/embedding.js';
import { createDetector } from '../../domain/redaction/detect.js';
import { createVault } from '../../domain/redaction/vault.js';
import { CHUNK_CHARACTERS, chunkText } from '../../domain/search/chunk.js';
import { codeWords } from '../../domain/search/code-words.js';
import { fuse } from '../../domain/search/fuse.js';
import { ignoredBy } from '../../domain/search/ignored.js';
import { holdsSecret, isSecretName, withholdPasswords } from '../../domain/search/secrets.js';

const seeded = { seed: 7, numRuns: 200 };
const line = fc.oneof(
  fc.constantFrom('', '  ', '}', '# Title', '  call();', 'x'.repeat(1500)),
  fc.string({ maxLength: 200, size: 'max' }),
);

test('each line with text is in one chunk, whole and under its own number', () => {
  fc.assert(
    fc.property(fc.array(line, { maxLength: 80, size: 'max' }), fc.constantFrom('\n', '\r\n'), (lines, ending) => {
      const left = [...lines];
      let last = 0;
      for (const { firstLine, lastLine, text } of chunkText(lines.join(ending))) {
        expect(firstLine).toBeGreaterThan(last);
        expect(text).toBe(lines.slice(firstLine - 1, lastLine).join('\n'));
        expect(text.length <= CHUNK_CHARACTERS || firstLine === lastLine).toBe(true);
        left.fill('', firstLine - 1, lastLine);
        last = lastLine;
      }
      expect(left.join('').trim()).toBe('');
    }),
    seeded,
  );
});

test('an identifier is found by its parts and whole', () => {
  expect(codeWords('parseHTTPReply(max_age)')).toEqual([
    'parse',
    'http',
    'reply',
    'max',
    'age',
    'parsehttpreply',
    'maxage',
  ]);
});

test('fusion loses nothing, repeats nothing, and keeps the order of a single list', () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(20)), fc.uniqueArray(fc.nat(20)), (a, b) => {
      expect(fuse([a, b], String).sort()).toEqual([...new Set([...a, ...b])].sort());
      expect(fuse([a, []], String)).toEqual(a);
    }),
    seeded,
  );
  expect(
    fuse(
      [
        ['a', 'both'],
        ['b', 'both'],
      ],
      String,
    ),
  ).toEqual(['both', 'a', 'b']);
});

test('a deeper ignore file overrules a higher one, and only below itself', () => {
  const isIgnored = ignoredBy([
    { path: '.gitignore', text: '*.log\r\nbuild/\n' },
    { path: 'web/.gitignore', text: '!keep.log\n/local\n' },
    {
      path: '.gitattributes',
      text: 'a.ts linguist-generated=true\nb.ts -linguist-generated\nc.ts linguist-generated=false\n',
    },
  ]);
  const [ignored, kept] = [
    ['a.log', 'web/a.log', 'web/local', 'x/build/a', 'a.ts'],
    ['web/keep.log', 'local', 'b.ts', 'c.ts', '../a'],
  ];
  expect([...ignored, ...kept].filter(isIgnored)).toEqual(ignored);
  expect(() => ignoredBy([{ path: '.gitignore', text: '*a'.repeat(7) }])).toThrow('more than 6 wildcards');
});

test('no .gitignore lets in what a .cadreignore keeps out', () => {
  const isIgnored = ignoredBy([
    { path: '.cadreignore', text: 'hr/\n!kept.log\n' },
    { path: '.gitignore', text: '*.log\n' },
    { path: 'hr/.gitignore', text: '*\n!pay.csv\n' },
  ]);
  expect(['hr/pay.csv', 'a.log', 'kept.log'].filter(isIgnored)).toEqual(['hr/pay.csv', 'a.log']);
});

test('secrets are told from the code that handles them', () => {
  const secret = [
    '.env',
    'app/.env.local',
    'prod.env',
    'id_ed25519',
    'tls.key',
    'k8s/db-secret.yaml',
    '.aws/config',
    'credentials',
  ];
  expect([...secret, 'store/secrets.ts', 'docs/passwords.md', 'environment.ts', 'monkey'].filter(isSecretName)).toEqual(
    secret,
  );
  expect(
    [['AKIA', 'QWERTYUIOPASDFGH'].join(''), 'token: string', 'sk-learn-is-a-library-of-models'].map(holdsSecret),
  ).toEqual([true, false, false]);
  const handling = `password = read();\nconst bypass = 'cache', token: string = next();`;
  expect(withholdPasswords('a.ts', handling)).toBe(handling);
});

test.each([
  ['a.ts', `const apiKey = 'swordfish';`],
  ['a.ts', `const password: string = 'swordfish';`],
  ['a.ts', `login(process.env.DB_PASSWORD ?? 'swordfish');`],
  ['a.ts', `auth: { user, pass: 'swordfish' }`],
  ['a.py', `app.config["SECRET_KEY"] = "swordfish"`],
  ['a.go', `var password string = "swordfish"`],
  ['main.tf', `  password              = "swordfish"`],
  ['deploy.sh', 'export PGPASSWORD=swordfish'],
  ['compose.yaml', '  DB_PASS: swordfish'],
  ['app.ini', 'password\t= swordfish'],
  ['settings.xml', '<password>swordfish</password>'],
])('in %s, the password of %s is withheld', (path, line) => {
  expect(withholdPasswords(path, line)).toBe(line.replace('swordfish', '[withheld]'));
});

test('code keeps its keywords and types when it is masked, and loses its names', () => {
  const detect = createDetector([{ kind: 'client', name: 'Fernhill Cafe' }]);
  const mask = (text: string) => createVault(detect).mask(text, 'code').text;
  const plain = 'export const find = (token: string, shape: RegExp) => process.argv.at(DEMO_SLUG) as const;';
  expect(mask(plain)).toBe(plain);
  for (const text of [
    'run(); // Ask Zbigniew Okonjo',
    ' * Written for Okonjo (a friend);',
    'const who = { name: "Okonjo" };',
    'const fernhillCafeRate = 1;',
    'const priya = 1;',
    'return <p>Thanks to Okonjo</p>;',
    'Okonjo wrote the rest of this docstring',
    'password = hunter22;',
    'PASSWORD=swordfish',
  ])
    expect(mask(text)).not.toMatch(/okonjo|zbigniew|fernhill|priya|hunter|swordfish/i);
  expect(asInput(mask('call("Okonjo", "Zbigniew");'))).toBe('call " NAME ", " NAME "');
});

test('a reply gives one vector of length 1 for each text, or none', () => {
  const read = (...data: object[]) => readEmbeddings({ data }, 2, null);
  expect(read({ embedding: [0, 2] }, { index: 1, embedding: [3, 0] })).toMatchObject({
    vectors: [
      [0, 1],
      [1, 0],
    ],
  });
  for (const second of [
    [],
    [{ embedding: [0, 0] }],
    [{ embedding: [1] }],
    [{ index: 0, embedding: [1, 0] }],
    [{ embedding: 'AAAA' }],
  ])
    expect(read({ embedding: [1, 0] }, ...second)).toMatchObject({ failure: { kind: 'vectors' } });
});
