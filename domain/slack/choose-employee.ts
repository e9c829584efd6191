interface Named {
  id: string;
  name: string;
  slug: string;
}

function patternOf({ name, slug }: Named): RegExp {
  const spellings = [name, slug].map((each) =>
    each.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replace(/[\s-]+/g, '[\\s-]+'),
  );
  const called = `(?:${spellings.join('|')})(?![\\p{L}\\p{N}'’])`;
  // Only where it is called on: "who is the project manager for Fernhill?" is about a person.
  const opening = `^(?:(?:hi|hey|hello)[\\s,]+)?(?:ask\\s+(?:the\\s+)?${called}[\\s,:]*|${called}\\s*(?:[,:–—-]\\s*|(?=(?:who|what|when|where|which|why|how|is|are|can|do|does)\\b)))`;
  return new RegExp(`${opening}|@${called}[,:]?\\s*|,\\s*${called}(?=[\\s?.!]*$)`, 'iu');
}

/** The employee that a message calls by name, else the first of `otherwise` that there is. The name is taken out. */
export function chooseEmployee<Employee extends Named>(
  employees: Employee[],
  text: string,
  otherwise: (string | null | undefined)[],
): { employee: Employee | undefined; text: string } {
  // The longest first, so that "Analyst Two" is not taken for "Analyst".
  const called = employees.toSorted((a, b) => b.name.length - a.name.length).find((each) => patternOf(each).test(text));
  if (called) return { employee: called, text: text.replace(patternOf(called), '').trim() };
  const [employee] = otherwise.flatMap((wanted) => employees.filter(({ id }) => id === wanted));
  return { employee, text };
}
