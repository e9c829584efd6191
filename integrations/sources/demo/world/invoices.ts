import { addDays, daysBetween, type IsoDate, type Month } from '../../../../domain/calendar.js';
import { type Agency, type Client, STORY, wobble } from './agency.js';
import { monthlyFee } from './budgets.js';

const TERMS_DAYS = 30;

export interface Invoice {
  number: number;
  client: Client;
  date: IsoDate;
  due: IsoDate;
  paid: IsoDate;
  cents: number;
}

/** One invoice for each client and month, numbered from the first of the months. */
export function invoices(agency: Agency, months: Month[]): Invoice[] {
  return agency.clients.flatMap((client, position) => {
    const fee = monthlyFee(agency, client);
    const dayOfMonth = Math.min(28, Number(addDays(agency.anchor, client.invoicedOn).slice(8)));
    return months.map((month, index) => {
      const date = addDays(`${month}-01`, dayOfMonth - 1);
      const amount = client.engagement.kind === 'projects' ? fee * wobble(0.08, client.code, 'invoice', month) : fee;
      return {
        number: 1001 + index * agency.clients.length + position,
        client,
        date,
        due: addDays(date, TERMS_DAYS),
        paid: addDays(agency.anchor, paidOn(client, daysBetween(agency.anchor, date))),
        cents: Math.round(amount / 5) * 500,
      };
    });
  });
}

function paidOn({ part, paysAfterDays }: Client, invoicedOn: number): number {
  const usual = invoicedOn + paysAfterDays;
  if (part !== 'stops paying' || invoicedOn < STORY.unpaidFrom) return usual;
  // It clears three months of arrears a month until it has caught up.
  return Math.max(usual, STORY.repaysFrom + Math.floor((invoicedOn - STORY.unpaidFrom) / 3));
}
