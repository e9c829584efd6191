/** The advice in the prompts' examples. A small model copies it, and the gate lets advice by, so it is looked for. */
export const EXAMPLE_ADVICE = {
  report: 'Check the deliveries with the chef this week.',
  remark: 'Check the supplier prices before the next menu change.',
};

export function copiesExample(text: string): boolean {
  return Object.values(EXAMPLE_ADVICE).some((advice) => text.toLowerCase().includes(advice.toLowerCase().slice(0, -1)));
}
