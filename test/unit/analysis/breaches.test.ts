import { expect, test } from 'vitest';
import { recovered } from '../../../domain/actions/breaches.js';
import { analyzeAgency } from '../../support/pure-analysis.js';

const whole = await analyzeAgency();

test.each(['ar-aging-detail.csv', 'budgets.csv', 'jira.csv', 'people.csv', 'time.csv'])(
  'no flag is said to have cleared because %s went missing',
  async (file) => {
    const { flags, metrics } = await analyzeAgency({ [file]: null });
    expect(flags.length).toBeLessThan(whole.flags.length);
    expect(recovered(whole.flags, flags, metrics).map(({ rule, subject }) => `${rule} ${subject}`)).toEqual([]);
  },
);
