import { z } from 'zod';
import { graphemes } from './monogram.js';

export const monogramSchema = z
  .string()
  .trim()
  .max(40)
  .refine((text) => text !== '' && graphemes(text).length <= 3, 'Use one to three characters');
