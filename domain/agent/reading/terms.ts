import { takeAll, type Word } from './words.js';

const set = (words: string): Set<string> => new Set(words.split(/\s+/));

/** They tell no label from another. A kind of subject is among them, since it is read apart. */
const MINOR = set(`a an the of to for in on at by is are do does we our have has that and or be been being yet with
  client clients customer customers project projects person people anything`);

/** They never change what is asked. Any other word that nothing accounts for is said to be unread. */
const HARMLESS =
  set(`i me my us you your am was were did had can could would should what how there here this these those
  so then also just only still really actually currently current now today present moment please pls thanks thank hi
  hello hey ok okay well tell show give list get got getting see know let like want need check look looking looks about
  around roughly approximately exactly much many money amount value figure number numbers level rate ratio percent
  percentage total overall all any some each every per as from out up right far doing going stand stands standing sit
  sitting status state situation position rating rated target goal threshold good bad fine healthy enough high low too
  hand company business agency team firm studio quick quickly question wondering curious latest update happening things
  one ones if whether than versus vs compare compared comparison between against over open outstanding left remaining
  long have having make made making kpi kpis metric metrics track hit hitting meet meeting own work working more less
  difference it its they their them he his him she her hers whose who which again keep keeps
  needs needing require requires morning afternoon evening`);

/** Ordinary words for one thing. Labels and questions are both read through it, so it names no employee's KPI. */
const SAME: [term: string, spelled: RegExp][] = [
  // What the business owes is not what it is owed.
  ['payable', /(?:we|i)(?: still)? owe|accounts payable/],
  ['cash', /cash (?:balances?|position|on hand|in (?:the )?bank)|(?:bank|account) balances?|bank accounts?|bank/],
  ['runway', /how long (?:will|would|does|can) (?:our |the )?(?:cash|money) last/],
  ['overdue', /past due|overdue|late/],
  ['owe', /accounts? receivables?|receivables?|ar|a r|ow(?:e|es|ed|ing)|debts?|balances?|invoices?|unpaid|paying/],
  ['issue', /issues?|tickets?|tasks?|assignments?/],
  ['block', /blocked|blockers?|stuck/],
  ['utilization', /utili[sz](?:ation|ed)|busy/],
  ['underutilized', /under ?utili[sz]ed|idle|on the bench/],
  ['overloaded', /over ?(?:loaded|worked|utili[sz]ed)/],
  ['labor', /labou?r/],
  ['cost', /costs?|expenses?/],
  ['left', /left|remaining|remains/],
  ['unowned', /unowned|unassigned/],
];

const LATE = '(?: (?:past due|overdue|late|old))?';
const AGE_RANGE = new RegExp(`(\\d+) (?:to )?(\\d+) days?${LATE}`);
const AGE_OVER = new RegExp(
  `(?:overdue |past due )?(?:by )?(?:(?:over|more than|older than) (\\d+) days?|(\\d+) (?:\\+|plus)(?: days?)?)${LATE}`,
);

export interface Term {
  term: string;
  words: Word[];
}

function stem(word: string): string {
  return word.length < 4
    ? word
    : word.replace(/(?<!s)s$/, '').replace(/(?<=...)(?:(.)\1)?(?:ing|ed)$|(?<=...)e$/, '$1');
}

/** The terms of the unused words, which stay unused. */
export function termsOf(all: Word[]): Term[] {
  const words = all.map((word) => ({ ...word }));
  const find = (pattern: RegExp, name: (groups: (string | undefined)[]) => string): Term[] =>
    takeAll(words, pattern).map((taken) => ({
      term: name(taken.groups),
      words: taken.words.map((word) => all[words.indexOf(word)] as Word),
    }));
  return [
    ...find(AGE_RANGE, ([from, to]) => `#${from}-${to}`),
    ...find(AGE_OVER, ([over, plus]) => `#${Math.floor(Number(over ?? plus) / 2) * 2}`),
    ...SAME.flatMap(([term, spelled]) => find(spelled, () => term)),
    ...all.flatMap((word, index) =>
      words[index]?.used || MINOR.has(word.text) ? [] : { term: stem(word.text), words: [word] },
    ),
  ];
}

export function isHarmless({ text }: Pick<Word, 'text'>): boolean {
  return MINOR.has(text) || HARMLESS.has(text);
}
