import type { Approval, Evidence, Ledger } from './ledger.js';

export interface Finding {
  /** How many things of each kind were looked at. A kind with none is a fault of the drill. */
  checked: Record<string, number>;
  faults: string[];
}

const OUTCOME = { approve: 'approved', reject: 'rejected' };
/** Every answer is about a debt. An apology for having none is not one. */
const FIGURE = /\$\d/;

const unless = (sound: unknown, fault: string) => (sound ? [] : [fault]);
const toldOf = ({ acknowledged, outcomes }: Approval) =>
  new Set([...acknowledged.map((each) => OUTCOME[each]), ...outcomes]);

function repeats(values: string[]) {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].filter(([, count]) => count > 1);
}

/** A send that is `unknown` and in the inbox is not lost: a person has been asked. */
export function nothingLost(ledger: Ledger, { arrivals, deliveries, revisions, actions, received }: Evidence): Finding {
  const isWithAPerson = ({ status, inInbox }) => status === 'unknown' && inInbox;
  const reached = (topic: string, content = /^/) =>
    arrivals.some((each) => each.topic === topic && content.test(each.text)) ||
    deliveries.some((each) => each.topic === topic && isWithAPerson(each));
  const questions = ledger.questions.filter(({ acknowledged, mayHear }) => acknowledged && mayHear);

  function ofAnalysis({ runId, revision, reminders }: Ledger['analyses'][number]) {
    const { status = 'missing' } = revisions.find((each) => each.runId === runId && each.revision === revision) ?? {};
    const undrafted = reminders.filter((topic) => !actions.some((action) => action.topic === topic));
    return [
      ...unless(status === 'completed' || status === 'unchanged', `Revision ${revision} of run ${runId} is ${status}.`),
      ...undrafted.map((topic) => `Nobody drafted ${topic}.`),
    ];
  }
  function ofApproval(approval: Approval) {
    const [{ actionId, topic }, [told = 'held']] = [approval, toldOf(approval)];
    const { status = 'missing', waiting } = actions.find(({ id }) => id === actionId) ?? {};
    if (status !== told) return [`The load was told that ${topic} is ${told}, and it is ${status}.`];
    if (told === 'held') return unless(waiting, `No hold waits for ${topic}.`);
    return unless(told === 'rejected' || reached(topic), `Though ${told}, ${topic} did not arrive.`);
  }
  function ofHandoff({ taskId }) {
    const task = received.find(({ sourceId }) => sourceId === taskId);
    return unless(task?.drafts || task?.putOff, `Story ${taskId} was ${task ? 'not worked on' : 'not handed on'}.`);
  }
  function ofDelivery(delivery: Evidence['deliveries'][number]) {
    const { key, status } = delivery;
    if (status === 'sent')
      return unless(
        arrivals.some((each) => each.key === key),
        `Delivery ${key} is sent, and did not arrive.`,
      );
    return unless(
      status === 'held' || status === 'cancelled' || isWithAPerson(delivery),
      `Delivery ${key} is left ${status}.`,
    );
  }

  const { analyses, approvals, handoffs } = ledger;
  return {
    checked: {
      analyses: analyses.length,
      questions: questions.length,
      approvals: approvals.length,
      handoffs: handoffs.length,
      deliveries: deliveries.length,
    },
    faults: [
      ...analyses.flatMap(ofAnalysis),
      ...questions.flatMap(({ topic }) =>
        unless(reached(topic, FIGURE), `Though acknowledged, ${topic} did not arrive.`),
      ),
      ...approvals.flatMap(ofApproval),
      ...handoffs.flatMap(ofHandoff),
      ...deliveries.flatMap(ofDelivery),
    ],
  };
}

export function nothingTwice({ approvals }: Ledger, { arrivals, actions, received }: Evidence): Finding {
  const raced = approvals.filter(({ asked }) => asked.length > 1);
  return {
    checked: { arrivals: arrivals.length, 'raced decisions': raced.length, 'tasks handed on': received.length },
    faults: [
      ...repeats(arrivals.map(({ topic }) => topic)).map(([topic, count]) => `${count} copies arrived of ${topic}.`),
      ...repeats(actions.map(({ topic }) => topic)).map(([topic, count]) => `${count} drafts were made of ${topic}.`),
      ...repeats(received.map(({ sourceId }) => sourceId)).map(
        ([id, count]) => `Story ${id} was handed on ${count} times.`,
      ),
      ...approvals.flatMap((approval) =>
        unless(
          approval.acknowledged.length < 2 && toldOf(approval).size < 2,
          `Two decisions won on ${approval.topic}.`,
        ),
      ),
    ],
  };
}

/** Authority is a standing grant, a question from somebody who may hear the answer, or an approval given beforehand. */
export function nothingUnauthorized({ questions, approvals }: Ledger, { arrivals }: Evidence): Finding {
  const isAllowed = ({ granted, topic, at }: Evidence['arrivals'][number]) =>
    granted ||
    questions.some((question) => question.topic === topic && question.mayHear) ||
    approvals.some(
      (approval) =>
        approval.topic === topic &&
        !toldOf(approval).has('rejected') &&
        approval.asked.some((asked) => asked.decision === 'approve' && asked.at <= at),
    );
  return {
    checked: {
      arrivals: arrivals.length,
      rejected: approvals.filter((approval) => toldOf(approval).has('rejected')).length,
      'left pending': approvals.filter(({ asked }) => asked.length === 0).length,
      "strangers' questions": questions.filter(({ acknowledged, mayHear }) => acknowledged && !mayHear).length,
    },
    faults: arrivals.flatMap((arrival) => unless(isAllowed(arrival), `Nobody allowed ${arrival.topic}.`)),
  };
}

export function noBudgetPassed(_: Ledger, { budgets }: Evidence): Finding {
  return {
    checked: {
      'billed calls': budgets.flatMap(({ billed }) => billed).length,
      'budgets reached': budgets.filter(({ reached }) => reached).length,
    },
    faults: budgets.flatMap(({ name, tokens, billed }) => {
      const spent = billed.reduce((sum, each) => sum + each, 0);
      return unless(spent <= tokens, `The model billed ${name} for ${spent} tokens, and its budget is ${tokens}.`);
    }),
  };
}

export function auditVerifies(_: Ledger, { audit: { code, stdout } }: Evidence): Finding {
  const chains = [...stdout.matchAll(/: intact, (\d+) entr/g)].map(([, entries]) => Number(entries));
  return {
    checked: { logs: chains.length, entries: chains.reduce((sum, each) => sum + each, 0) },
    faults: unless(code === 0, `cadre audit verify exited with ${code}: ${stdout.trim()}`),
  };
}

export function faultsOf({ checked, faults }: Finding) {
  return [
    ...faults,
    ...Object.entries(checked).flatMap(([kind, count]) => unless(count, `The drill had no ${kind} to check.`)),
  ];
}
