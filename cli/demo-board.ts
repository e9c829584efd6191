import type { TaskStatus, TaskType } from '../domain/board/tasks.js';

export interface DemoTask {
  title: string;
  type: TaskType;
  status: TaskStatus;
  body: string;
  /** Its assignee's role. */
  seat?: string;
  children?: DemoTask[];
}

function story(title: string, status: TaskStatus, want: string, criteria: string[]): DemoTask {
  const body = `${want}\n\n**Acceptance criteria**\n\n${criteria.map((each) => `- ${each}`).join('\n')}`;
  return { title, type: 'story', status, body, ...(status !== 'backlog' && { seat: 'Engineer' }) };
}

/** It shows an employee that waits for a model. Where there is one, it is left out: starting the demo spends nothing. */
export const WAITING_REQUEST: DemoTask = {
  title: 'Clients want a monthly summary by email',
  type: 'spec',
  status: 'assigned',
  seat: 'product-owner',
  body: 'Some clients never open the portal. They have asked for the hours used and what is left of the budget, once a month.',
};

export const PRODUCT_BOARD: DemoTask[] = [
  {
    title: 'Clients pay invoices in the portal',
    type: 'spec',
    status: 'done',
    seat: 'Product lead',
    body: 'Clients pay by bank transfer from a PDF, and we match each payment by hand. Let them see what they owe and pay it where they already read our reports.\n\nPart payments and refunds are out of scope.',
    children: [
      story(
        'List open invoices',
        'done',
        'As a client, I want to see my unpaid invoices, so that I know what is due.',
        [
          'Given unpaid invoices, when I open Billing, then each shows its number, amount and due date, the oldest first.',
          'Given an invoice past its due date, when I open Billing, then it is marked as overdue.',
          'Given no unpaid invoice, when I open Billing, then it says that nothing is due.',
        ],
      ),
      story(
        'Pay an invoice by card',
        'in_review',
        'As a client, I want to pay by card, so that I need no bank transfer.',
        [
          'Given an unpaid invoice, when my card is accepted, then the invoice shows as paid.',
          'Given a declined card, when I pay, then I am told why and the invoice stays unpaid.',
          'Given that I press Pay twice, then my card is charged once.',
        ],
      ),
      story('Email a receipt', 'in_progress', 'As a client, I want a receipt, so that I can book the payment.', [
        'Given a payment, when it succeeds, then the billing contact gets a receipt that names the invoice.',
      ]),
      story('Download an invoice as a PDF', 'assigned', 'As a client, I want the PDF, so that I can file it.', [
        'Given any of my invoices, when I choose Download, then I get the PDF that was sent to me.',
        "Given another client's invoice, when I open its address, then I am refused.",
      ]),
      story('Save a card for next time', 'backlog', 'As a client, I want to keep my card, so that paying is quicker.', [
        'Given a saved card, when I pay, then I can use it or remove it.',
      ]),
    ],
  },
  {
    title: 'Release online payment',
    type: 'release',
    status: 'backlog',
    body: 'Once card payment and receipts have been tested.',
  },
  {
    title: 'Clients want to filter reports by project',
    type: 'spec',
    status: 'backlog',
    body: 'Clients with several projects see them all in one report, and ask us for one at a time.\n\nAssign this to the Product Owner to have it draft the spec and its stories.',
  },
];
