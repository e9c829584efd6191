import { Decimal } from 'decimal.js';
import { compileExpression } from 'filtrex';
import { Gap } from './gap.js';

export type Value = Decimal | number | string | boolean | null;

/** Looks a name up. It throws a Gap where the value cannot be known. */
export type Lookup = (name: string) => Value;

export type Expression = (lookup: Lookup) => Value | Gap;

export const NO_DIVISOR = new Gap('Scorecard', 'The formula divides by an amount that is zero or less.');
const KEYWORDS = new Set(['and', 'or', 'not', 'in', 'of', 'if', 'then', 'else', 'mod']);

export function isNumeric(value: unknown): value is Decimal | number {
  return typeof value === 'number' || value instanceof Decimal;
}

function decimal(value: Value): Decimal {
  if (!isNumeric(value)) throw new Error(`${JSON.stringify(value)} is not a number`);
  return new Decimal(value);
}

/** An empty field is neither more nor less than anything. */
function comparison(holds: (order: number) => boolean): (left: Value, right: Value) => boolean {
  return (left, right) => left !== null && right !== null && holds(decimal(left).cmp(decimal(right)));
}

function equal(left: Value, right: Value): boolean {
  return isNumeric(left) && isNumeric(right) ? decimal(left).eq(right) : left === right;
}

const operators = {
  '+': (left: Value, right: Value): Decimal => decimal(left).plus(decimal(right)),
  '-': (left: Value, right?: Value): Decimal =>
    right === undefined ? decimal(left).neg() : decimal(left).minus(decimal(right)),
  '*': (left: Value, right: Value): Decimal => decimal(left).times(decimal(right)),
  '/': (left: Value, right: Value): Decimal => {
    // A negative divisor would turn a loss on negative revenue into a healthy margin.
    if (decimal(right).lte(0)) throw NO_DIVISOR;
    return decimal(left).div(decimal(right));
  },
  '^': (left: Value, right: Value): Decimal => decimal(left).pow(decimal(right)),
  mod: (left: Value, right: Value): Decimal => decimal(left).mod(decimal(right)),
  '==': equal,
  '!=': (left: Value, right: Value): boolean => !equal(left, right),
  '<': comparison((order) => order < 0),
  '<=': comparison((order) => order <= 0),
  '>': comparison((order) => order > 0),
  '>=': comparison((order) => order >= 0),
  // "Contains", not the library's regular expression, which could be written to run for ever.
  '~=': (text: Value, part: Value): boolean => `${text ?? ''}`.toLowerCase().includes(`${part}`.toLowerCase()),
};

const functions = {
  abs: (value: Value): Decimal => decimal(value).abs(),
  round: (value: Value): Decimal => decimal(value).round(),
  floor: (value: Value): Decimal => decimal(value).floor(),
  ceil: (value: Value): Decimal => decimal(value).ceil(),
  min: (...values: Value[]): Decimal => Decimal.min(...values.map(decimal)),
  max: (...values: Value[]): Decimal => Decimal.max(...values.map(decimal)),
  exists: (value: Value): boolean => value !== null,
  lower: (value: Value): string => `${value ?? ''}`.toLowerCase(),
};

export const FUNCTION_NAMES = Object.keys(functions);

/** Throws on bad syntax. Arithmetic is decimal throughout. */
export function compile(source: string): Expression {
  const run = compileExpression(source, {
    operators,
    extraFunctions: functions,
    customProp: (name, _get, lookup: Lookup) => lookup(name),
  });
  return (lookup) => {
    const result: Value | Gap | Error = run(lookup);
    return result instanceof Error ? faultyExpression(source, result.message) : result;
  };
}

export function faultyExpression(source: string, cause: string): Gap {
  return new Gap('Scorecard', `The expression "${source}" could not be worked out: ${cause}. Correct it.`);
}

/** The names that an expression looks up, and the functions that it calls. */
export function namesIn(source: string): { variables: string[]; calls: string[] } {
  const words = [...source.replace(/"(?:\\.|[^"\\])*"/g, '""').matchAll(/([A-Za-z_$][\w.$]*)(\s*\()?/g)]
    .map(([, word = '', bracket]) => ({ word, called: Boolean(bracket) }))
    .filter(({ word }) => !KEYWORDS.has(word));
  const pick = (called: boolean): string[] => [
    ...new Set(words.filter((found) => found.called === called).map(({ word }) => word)),
  ];
  return { variables: pick(false), calls: pick(true) };
}
