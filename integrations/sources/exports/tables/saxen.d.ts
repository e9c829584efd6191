declare module 'saxen' {
  /** XML's five named entities, and numeric ones. */
  export function decode(text: string): string;
  export class Parser {
    on(
      event: 'openTag',
      handler: (name: string, attributes: () => Record<string, string>, decode: (text: string) => string) => void,
    ): void;
    on(event: 'closeTag' | 'text', handler: (value: string) => void): void;
    write(xml: string): void;
    end(): void;
  }
}
