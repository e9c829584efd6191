import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { agingReport } from '../support/aging.js';
import { billingOf, day } from '../support/office.js';
import { CADRE } from '../support/slack-events.js';
import { CLEARED } from '../support/slack-office.js';
import { clientOf } from './client.js';
import { answerIn, type Ledger, reminderTo } from './ledger.js';
import type { Dice, Round } from './script.js';
import type { World } from './world.js';

const ACKNOWLEDGE_WITHIN_MS = 3000;
/** Slack tries again at once, after a minute and after five. The drill has less time. */
const REDELIVERIES_MS = [0, 0, 6000, 30_000];
const CLIENTS_AN_ANALYSIS = 3;
const SYLLABLES = ['bar', 'cor', 'dal', 'fen', 'gor', 'hul', 'kel', 'mor', 'nev', 'tas'];

function clientName(number: number) {
  return `Vel${[...`${number}`.padStart(4, '0')].map((digit) => SYLLABLES[digit]).join('')}`;
}

/** Gives a function that asks for one round's work, and ends when Cadre has acknowledged it or Slack has given up. */
export function createLoad({ offices, teams }: World, apiUrls: string[], ledger: Ledger, { chance, pick }: Dice) {
  const desks = offices.map((office) => ({
    ...{ office, ask: clientOf(office, apiUrls, ledger) },
    inTurn: pLimit(1), // An upload that overtook a later one would take its clients' debts away.
    debts: [['Fernhill', 1200, day(-20)]],
  }));
  const askTeams = clientOf(teams, apiUrls, ledger);
  let [analyses, named] = [0, 0];

  async function deliver({ slack }, event, first: number) {
    for (const [retry, waitMs] of REDELIVERIES_MS.entries()) {
      await sleep(waitMs);
      const posted = slack.post(apiUrls[(first + retry) % apiUrls.length], event, { retry }).catch(() => null);
      const reply = await Promise.race([posted, sleep(ACKNOWLEDGE_WITHIN_MS)]);
      if (reply?.status === 200) return true;
      if (reply?.status < 500) ledger.surprises.push(`An event from Slack was refused: ${reply.text}`);
    }
    return false;
  }

  async function question(office, member: string, mayHear: boolean) {
    const channel = mayHear ? CLEARED : 'C0RANDOM1';
    const { ts, events } = office.slack.write(member, `${CADRE} what does Fernhill owe?`, { channel });
    const entry = { topic: answerIn(office.name, ts), acknowledged: false, mayHear };
    ledger.questions.push(entry);
    // A mention makes two events, and each goes to another API.
    entry.acknowledged = (await Promise.all(events.map((event, api) => deliver(office, event, api)))).includes(true);
  }

  /** New clients are late, so the analysis has reminders to draft. */
  async function analysis({ office, ask, debts }) {
    const clients = Array.from({ length: CLIENTS_AN_ANALYSIS }, () => clientName(++named));
    debts.push(...clients.map((client) => [client, 100 + Math.floor(400 * chance('owes', client)), day(-20)]));
    const form = new FormData();
    form.set('file', new File([agingReport(day(), debts)], 'aging.csv'));
    await ask('POST /sources/exports/files', form);
    await Promise.all(clients.map((client) => ask('POST /contacts', { client, email: billingOf(client) })));
    const run = (await ask(`POST /employees/${office.employeeId}/runs`, { date: day() }))?.body;
    const reminders = clients.map((client) => reminderTo(billingOf(client)));
    if (run) ledger.analyses.push({ runId: run.id, revision: run.revision, reminders });
  }

  async function handoff(number: number) {
    const story = { teamId: teams.product.id, title: 'Export a report', type: 'story', status: 'done' };
    const task = (await askTeams('POST /tasks', { ...story, requestKey: `round-${number}` }))?.body;
    if (task) ledger.handoffs.push({ taskId: task.id });
  }

  return ({ number, ...round }: Round) => {
    const desk = round.analysis ? desks[analyses++ % desks.length] : undefined;
    return Promise.all([
      question(offices[number % offices.length], `U0ASKER${number}`, true),
      number % 5 === 2 && question(pick(offices, 'stranger', number), `U0STRANGER${number}`, false),
      desk?.inTurn(() => analysis(desk)),
      round.handoff && handoff(number),
    ]);
  };
}
