import { describe, expect, test } from 'vitest';
import { diffPacks, editPack } from '../../../domain/employee/edit-pack.js';
import { validatePack } from '../../../domain/employee/pack.js';
import { checkSchedule, nextRuns } from '../../../domain/employee/schedule.js';
import { changedFiles, employeeFolder } from '../../support/agency.js';

const pack = changedFiles(employeeFolder());

test.each([
  ['scorecard.yaml', 'green: { min: 2.5 }', 'green: { min: high }', /It must be a number/],
  ['scorecard.yaml', 'green: { min: 2.5 }', 'gren: { min: 2.5 }', /"gren" is not on the scale/],
  ['scorecard.yaml', 'amber: { max: 60 }', 'amber: { max: 30 }', /must take in the band of the better rating/],
  ['scorecard.yaml', 'formula: bank_balance', 'formula: bank_balanse', /"bank_balanse" is not a measure/],
  ['scorecard.yaml', 'formula: bank_balance', 'formula: cash_cover_months', /KPI above this one/],
  ['scorecard.yaml', 'formula: bank_balance', 'formula: (bank_balance', /not a valid expression/],
  ['scorecard.yaml', 'formula: bank_balance', 'formula: require("fs")', /"require" is not a function/],
  ['scorecard.yaml', 'ratedBy:', 'ratedby:', /Unrecognized key/],
  ['measures.yaml', 'where: is_direct_labor', 'where: constructor', /not a field of ledger records/],
  ['measures.yaml', 'window: latest', 'window: last 28 days', /A balance measure takes "latest"/],
  ['escalation.yaml', 'priority: critical', 'priority: urgent', /critical/],
  ['escalation.yaml', 'ler.status == "red"', 'ler.status == "Red"', /"Red" is not on the scale/],
  ['escalation.yaml', '{dso_days};', '{dso};', /"dso" is not a KPI/],
  ['employee.yaml', '  time: "07:00"', '\ttime: "07:00"', /Tabs/],
])('a mistake in %s (%s → %s) is named with its line', (file, right, wrong, message) => {
  const line = pack[file].slice(0, pack[file].indexOf(right)).split('\n').length;
  const validate = () => validatePack({ ...pack, [file]: pack[file].replace(right, wrong) });
  expect(validate).toThrow(`${file}:${line}: `);
  expect(validate).toThrow(message);
});

test('a missing file is named, and Windows line ends change nothing', () => {
  expect(() => validatePack({ ...pack, 'measures.yaml': undefined })).toThrow('measures.yaml: The file is missing');
  const windows = { ...pack, 'scorecard.yaml': pack['scorecard.yaml'].replaceAll('\n', '\r\n') };
  expect(validatePack(windows)).toEqual(validatePack(pack));
});

test.each(['ops-analyst', 'project-manager'])('an edit of %s changes only its own lines', (slug) => {
  const files = changedFiles(employeeFolder(slug));
  const { scorecard, escalation } = validatePack(files);
  const [key, { thresholds }] = Object.entries(scorecard.kpis).find(([, kpi]) => kpi.thresholds);
  const [rule, definition] = Object.entries(escalation)[0];
  const [rating] = Object.keys(thresholds);
  const edited = editPack(files, {
    thresholds: { [key]: { ...thresholds, [rating]: { min: 98, max: 99 } } },
    rules: { [rule]: { ...definition, priority: 'low' } },
  });
  const added = diffPacks(files, edited).flatMap(({ patch }) => patch.match(/^\+.*/gm));
  expect(added).toEqual([`+      ${rating}: { min: 98, max: 99 }`, '+  priority: low']);
  expect(validatePack(editPack(files, { rules: { [rule]: null, mine: definition } })).escalation.mine).toEqual(
    definition,
  );
});

describe('schedules in New York', () => {
  const now = new Date('2026-12-25T15:00Z');
  const check = (time, days) => () => checkSchedule({ time, days }, 'America/New_York', now);

  test('02:30 is refused only if it falls on the day when the clocks go forward', () => {
    expect(check('02:30', ['sunday'])).toThrow('02:30 does not exist in America/New_York on March 14, 2027');
    expect(check('02:30', ['monday', 'friday'])).not.toThrow();
    expect(check('01:30', ['sunday'])).not.toThrow();
  });

  test('the next runs skip the weekend', () => {
    const runs = nextRuns({ time: '07:00', days: ['monday', 'friday'] }, 'America/New_York', now, 2);
    expect(runs).toEqual([new Date('2026-12-28T12:00Z'), new Date('2027-01-01T12:00Z')]);
  });
});
