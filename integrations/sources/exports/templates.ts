/** Blank CSV files for the lists that an agency keeps itself. They hold no example row, which could be left in. */
export const EXPORT_TEMPLATES = {
  people: 'Name,Email,Weekly hours,Delivery,Start date,End date\n',
  'time-off': 'Name,First day,Last day\n',
  budgets: 'Project,Client,Budget,Start date,End date,Type,Currency\n',
  contacts: 'Client,Email\n',
} as const;
