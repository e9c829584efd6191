import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chooseEmployee } from '../../../domain/slack/choose-employee.js';
import { isPleasantry, readFollowUp } from '../../../domain/slack/follow-ups.js';
import { readClick, readMessage } from '../../../domain/slack/incoming.js';
import { asTyped } from '../../../domain/slack/markup.js';

const body = (event: object, more = {}) => ({
  team_id: 'T1',
  authorizations: [{ team_id: 'T1', user_id: 'UBOT' }],
  event: { type: 'message', user: 'U1', channel: 'C1', ts: '1798200000.000100', text: '<@UBOT> cash?', ...event },
  ...more,
});

describe('a message', () => {
  test('and its twin mention have one key, and lose the mention', () => {
    const heard = readMessage(body({}));
    expect(heard).toMatchObject({ key: 'T1/C1/1798200000.000100', text: 'cash?', addressed: true, direct: false });
    expect(readMessage(body({ type: 'app_mention' }))).toEqual(heard);
    expect(readMessage(body({ type: 'app_mention' }, { authorizations: undefined }))).toEqual(heard);
  });

  test.each([
    { bot_id: 'B1' },
    { user: 'UBOT' },
    { user: 'USLACKBOT' },
    { user: undefined },
    { subtype: 'bot_message' },
    { subtype: 'message_changed' },
    { subtype: 'message_deleted' },
    { subtype: 'channel_join' },
    { type: 'app_mention', edited: { user: 'U1', ts: '1798200001.000000' } },
    { ts: 1798200000.0001 },
  ])('is not heard with %o', (event) => expect(readMessage(body(event))).toBeNull());

  test('is heard with a file, sent to the channel too, or with what PostgreSQL cannot store', () => {
    for (const subtype of ['file_share', 'thread_broadcast'])
      expect(readMessage(body({ subtype }))?.text).toBe('cash?');
    expect(readMessage(body({ text: '<@UBOT> ca\0sh\ud800 💶' }))?.text).toBe('cash 💶');
  });

  test('is for Cadre only with its mention, or in a direct conversation', () => {
    expect(readMessage(body({ text: '<@U2> cash?' }))?.addressed).toBe(false);
    expect(readMessage(body({ text: 'cash?', channel: 'D1' }))).toMatchObject({ addressed: true, thread: '' });
  });

  test("belongs to the app's workspace, whichever it was written in", () => {
    expect(readMessage(body({}, { team_id: 'T0THEIRS' }))?.workspace).toBe('T1');
  });

  test('of any shape is read or ignored, and never throws', () => {
    fc.assert(
      fc.property(fc.jsonValue(), fc.constantFrom('text', 'user', 'ts', 'thread_ts', 'channel'), (value, field) => {
        expect([readMessage(value), readClick(value)]).toEqual([null, null]);
        expect(readMessage(body({ [field]: value }))?.text ?? '').not.toContain('\0');
      }),
      { seed: 6 },
    );
  });
});

describe("Slack's markup", () => {
  test.each([
    ['Does R&amp;D owe &gt; $5?', 'Does R&D owe > $5?'],
    ['Is <@U2> busy, or <@U3|sam>, or <@U4>?', 'Is @Maya <R&amp;D> busy, or @sam, or @someone?'],
    ['<mailto:ap@fern.example|ap@fern.example> <mailto:b@c.example>', 'ap@fern.example b@c.example'],
    ['What does <http://Fernhill.io|Fernhill.io> owe?', 'What does Fernhill.io owe?'],
    ['<https://a.example/?b=1&amp;c=2> <tel:5551234|555-1234>', 'https://a.example/?b=1&c=2 555-1234'],
    ['<#C1|ops> <#C2|> <!here> <!subteam^S1|@leads>', '#ops #channel @here @leads'],
  ])('%s', (text, typed) => expect(asTyped(text, new Map([['U2', 'Maya <R&amp;D>']]))).toBe(typed));

  test('gives back whatever was typed', () => {
    const typed = fc
      .array(fc.constantFrom('<', '>', '&', '&lt;', '&amp;', '<@U2>', '|', 'a', ' b'))
      .map((p) => p.join('').trim());
    const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
    fc.assert(
      fc.property(typed, (text) => asTyped(escaped(text)) === text),
      { seed: 6 },
    );
  });
});

test.each([
  ['question', 'U1', 'and last month?', 'question'],
  ['question', 'U1', 'ok?', 'question'],
  ['question', 'U1', 'Thanks, Cadre! :pray:', null],
  ['question', 'U1', '<@U2> can you chase them?', 'aside'],
  ['question', 'U1', '<!here> look at this', 'aside'],
  ['question', 'U2', 'I will call them', 'aside'],
  ['question', 'U2', 'nice', null],
  ['aside', 'U1', 'when will you call?', null],
])('after a %s of U1, %s says "%s"', (kind, member, text, read) => {
  expect(readFollowUp({ kind, member: 'U1' }, { member, text })).toBe(read);
});

test.each([
  ['Project Manager, what is late?', 'pm', 'what is late?'],
  ['hi project-manager: what is late?', 'pm', 'what is late?'],
  ['project manager what is late?', 'pm', 'what is late?'],
  ['ask the Project Manager what is late', 'pm', 'what is late'],
  ['what is late, Project Manager?', 'pm', 'what is late?'],
  ['what does @Project Manager think?', 'pm', 'what does think?'],
  ['Ops Analyst (EU), cash?', 'eu', 'cash?'],
  ['who is the project manager for Fernhill?', 'analyst', 'who is the project manager for Fernhill?'],
  ['Project manager utilization this month', 'analyst', 'Project manager utilization this month'],
])('"%s" goes to %s', (text, id, rest) => {
  const employees = [
    { id: 'analyst', name: 'Ops Analyst', slug: 'ops-analyst' },
    { id: 'pm', name: 'Project Manager', slug: 'project-manager' },
    { id: 'eu', name: 'Ops Analyst (EU)', slug: 'eu' },
  ];
  expect(chooseEmployee(employees, text, [null, 'gone', 'analyst'])).toMatchObject({ employee: { id }, text: rest });
});

test.each([
  ['thanks, that helps', true],
  ['Great, thanks! I will call them', true],
  ['Thanks, that is a lot. Why?', false],
  ['thanks, and Kestrel', false],
  ['Thanks, I need the invoices', false],
])('%j asks for nothing: %s', (text, expected) => expect(isPleasantry(text)).toBe(expected));
