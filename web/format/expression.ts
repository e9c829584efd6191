export interface Term {
  text: string;
  /** It names a measure or a KPI. */
  named: boolean;
}

const OPERATORS: Record<string, string> = {
  '*': '×',
  '/': '÷',
  '-': '−',
  '==': 'is',
  '!=': 'is not',
  '>': 'is above',
  '<': 'is below',
  '>=': 'is at least',
  '<=': 'is at most',
  '~=': 'contains',
};

const PROPERTIES: Record<string, (label: string) => string> = {
  months: () => 'Number of months in the period',
  days: () => 'Number of days in the period',
  status: (label) => label,
  previous: (label) => `the previous ${label}`,
  previous_status: (label) => `the previous rating of ${label}`,
  threshold: () => 'its target',
  partial: (label) => `partial data for ${label}`,
  provisional: (label) => `provisional data for ${label}`,
};

/** A formula or a rule's test, with labels for its keys and words for its signs. */
export function inWords(expression: string, labelOf: (key: string) => string | undefined): Term[] {
  return expression.split(/("[^"]*"|[a-z_][\w.]*|[<>=!~]=|[-*/<>])/i).map((part) => {
    if (part.startsWith('"')) return { text: part.slice(1, -1), named: false };
    const [key = '', property = ''] = part.split('.');
    const label = labelOf(key);
    if (label) return { text: PROPERTIES[property]?.(label) ?? label, named: true };
    return { text: OPERATORS[part] ?? part.replaceAll('_', ' '), named: false };
  });
}
