import { createContext, use } from 'react';
import type { Scorecard } from '../../domain/employee/config.js';

/** The analysis that the figures on a page come from. */
export interface Reading {
  runId: string;
  revision: number;
  baselineDate?: string | null;
  scorecard: Scorecard;
}

export const ReadingContext = createContext<Reading | null>(null);

export function useReading(): Reading {
  const reading = use(ReadingContext);
  if (!reading) throw new Error('A figure must stand inside a ReadingContext.');
  return reading;
}
