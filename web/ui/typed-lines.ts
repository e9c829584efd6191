/** The entries of a field that takes one on each line. */
export const typedLines = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || []);
