import { accessSync, constants, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InvalidArgumentError } from 'commander';
import { z } from 'zod';

// These run before any server starts, so that a typing mistake is answered at once.

export function existingFolder(path: string): string {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new InvalidArgumentError('There is no such folder.');
  if (!found.isDirectory()) throw new InvalidArgumentError('That is a file. Name the folder that holds your exports.');
  return resolve(path);
}

export function isoDate(text: string): string {
  if (z.iso.date().safeParse(text).success && /^(19|2\d)/.test(text)) return text;
  throw new InvalidArgumentError('Give a real date as YYYY-MM-DD, such as 2026-12-15.');
}

export function writableFile(path: string): string {
  try {
    accessSync(dirname(resolve(path)), constants.W_OK);
  } catch {
    throw new InvalidArgumentError('Its folder does not exist, or cannot be written to.');
  }
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new InvalidArgumentError('That is a folder. Name a file.');
  return path;
}
