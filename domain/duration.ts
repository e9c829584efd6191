import { z } from 'zod';

const UNIT_MS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

export const duration = z
  .string()
  .regex(/^\d{1,3}(\.\d{1,3})?[smhd]$/, 'Use a number with s, m, h or d, such as 30m or 2d');

export function millisecondsOf(text: string): number {
  return Math.round(Number.parseFloat(text) * UNIT_MS[text.at(-1) as keyof typeof UNIT_MS]);
}
