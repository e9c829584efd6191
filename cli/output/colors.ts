import picocolors from 'picocolors';

/** Only for a terminal. By itself the library also colours a pipe or a file wherever `CI` is set. */
export const inColor: boolean = process.stdout.isTTY === true && picocolors.isColorSupported;

export const colors = picocolors.createColors(inColor);
