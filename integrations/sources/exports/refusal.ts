import { Fault } from '../../../domain/errors.js';

/** Stops the reading of one file. The message says what is wrong and what to do, and ends up in Data Quality. */
export function refuse(message: string): never {
  throw new Fault('invalid', message);
}

export function refuseRow(line: number, message: string): never {
  refuse(`Row ${line}: ${message}`);
}

export const EXPORT_AGAIN = 'Export it again, and do not edit it.';
export const SAVE_AS_UTF8 = 'Save it as "CSV UTF-8" or as XLSX.';
