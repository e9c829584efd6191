const lists = new Intl.ListFormat('en-GB');

/** `a, b and c`, cut to a length that can be read. */
export function listed(items: string[], most = 12): string {
  return lists.format(items.length > most ? [...items.slice(0, most), 'others'] : items);
}

/** `1 file`, `12 files` */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
