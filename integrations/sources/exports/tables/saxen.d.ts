declare module 'saxen' {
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
