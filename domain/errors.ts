export type FaultKind =
  'invalid' | 'not_found' | 'conflict' | 'unauthenticated' | 'forbidden' | 'too_many' | 'unavailable';

/** A failure that a person can act on. Its message says what happened and what to do, and is shown as it is. */
export class Fault extends Error {
  override readonly name = 'Fault';
  /** What a program needs beside the message. */
  readonly details: object | undefined;

  constructor(
    readonly kind: FaultKind,
    message: string,
    options?: ErrorOptions & { details?: object },
  ) {
    super(message, options);
    this.details = options?.details;
  }
}
