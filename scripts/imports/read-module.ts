import { parseSync, Visitor } from 'vite';

export interface Import {
  specifier: string;
  /** Written as `import type` or `export type`, the forms that leave nothing behind when compiled. */
  typesOnly: boolean;
  line: number;
}

export interface Module {
  imports: Import[];
  /** Uses of globals that reach outside the program: `process.env`, `process`, `fetch` and `console`. */
  globals: { name: string; line: number }[];
}

export function readModule(path: string, source: string): Module {
  const { program, errors } = parseSync(path, source);
  if (errors[0]) throw new Error(`${path}: ${errors[0].message}`);
  const module: Module = { imports: [], globals: [] };
  const lineOf = ({ start }: { start: number }): number => source.slice(0, start).split('\n').length;

  function imported(literal: { start: number; value?: unknown } | null, typesOnly: boolean): void {
    if (typeof literal?.value !== 'string') return;
    module.imports.push({ specifier: literal.value, typesOnly, line: lineOf(literal) });
  }
  function used(name: string, node: { start: number }): void {
    module.globals.push({ name, line: lineOf(node) });
  }
  const text = ({ start, end }: { start: number; end: number }): string =>
    source.slice(start, end).replace(/^globalThis\./, '');

  new Visitor({
    ImportDeclaration: (node) => imported(node.source, node.importKind === 'type'),
    ExportNamedDeclaration: (node) => imported(node.source, node.exportKind === 'type'),
    ExportAllDeclaration: (node) => imported(node.source, node.exportKind === 'type'),
    ImportExpression: (node) => imported(node.source, false),
    TSImportType: (node) => imported(node.source, true),
    CallExpression(node) {
      if (text(node.callee) === 'fetch') used('fetch', node);
    },
    MemberExpression(node) {
      const object = text(node.object);
      if (object === 'process' && /^\W?env\W?$/.test(text(node.property))) used('process.env', node);
      else if (object === 'process' || object === 'console') used(object, node);
    },
    VariableDeclarator(node) {
      if (node.init && text(node.init) === 'process') used('process.env', node); // An alias would hide the read.
    },
  }).visit(program);
  return module;
}
