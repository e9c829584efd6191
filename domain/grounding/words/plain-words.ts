import { inflected, wordSet } from './word-set.js';

export const VERBS =
  wordSet(`is are was were has have had 's stands stand stood sits sit sat remains remain remained stays stay
  stayed holds hold held totals total totaled totalled equals comes came reached reaches hit hits owes owe went goes runs
  run ran looks look shows show amounts ended closed landed turned logged averages averaged does did do needs need`);

const GRAMMAR = `a an the this that these those it its they their them he she his her him we our ours us you your i my
  there here what which who whose how we're we've it's they're that's i'm you'll be been being am is are was were has
  have had having 's does did do of in on at to for by from with into across as and or but while if when since during
  after both each either only just even still now already yet also too then so very quite rather well far about around
  such some another further own please like unlike including regarding according based via`;

const ASIDES = `however meanwhile overall instead plus thus therefore hence moreover furthermore nevertheless
  nonetheless elsewhere altogether indeed anyway somewhat bit little touch mere full key main important quick brief
  actual exact precise approximate official general relevant respective following given others something available
  outstanding pending sure maybe perhaps regardless albeit namely whereby alongside along throughout upon provisional
  partial stale fyi i.e e.g approx`;

const TIME = `today yesterday ago earlier last previous preceding prior latest recent current present now time moment
  point period day week month quarter year date morning end start close mid ytd mom yoy wow prev utc trailing rolling
  opening closing ending beginning january february march april june july august september october november december
  jan feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday`;

const NOUNS = `level levels figure figures number numbers value values amount count sum rate ratio percentage reading
  result results score status rating trend metric metrics kpi kpis measure indicator balance position bucket zone
  territory range category total average equivalent worth company agency firm business team studio organization
  organisation wide whole entire combined aggregate news note bottom line headline highlight highlights takeaway
  takeaways summary update report scorecard dashboard table chart tracker snapshot analysis review check data records
  side front picture story context comparison contrast addition terms fact course thing things item items area queue
  list basis place standing state view glance source ledger sheet statement statements cycle window interval timeframe
  reporting colour color light band tier class size quantity tally standpoint perspective respect regard conclusion
  observation finding findings insight insights signal sign stat stats statistic statistics information info pool pile
  roster calculation measurement assessment evaluation reference topline outcome column row entry financial finances
  overview outlook quickbooks jira harvest toggl clockify slack xero cadre ceo cfo`;

/** Before a label these name a part of it, or another measure: "delivery margin". */
export const AREAS =
  wordSet(`project projects client clients account accounts executive delivery health operations operational performance liquidity
  profitability portfolio group backlog stock volume board system finance book books`);

/** Verbs that report a value. */
export const REPORTING =
  wordSet(`${inflected(`show record report post register measure calculate compute clock log+ track rate flag+ mark
  list note reflect indicate reveal confirm compare provide value price quote cite state summarize summarise observe estimate
  assess score grade rank label categorize count present display detect notice mention highlight peg+ round update publish
  illustrate demonstrate underline underscore capture determine evaluate assign place generate achieve produce book earn
  file lodge submit+ use`)} classified identified tallied found find finds shown see sees saw seen seeing say says said read
  reads tell tells told`);

/** Verbs that link a measure to its value, and say nothing of where it went or how good it is. */
export const LINKING =
  wordSet(`${inflected(`remain stay total equal amount average reach end close finish land settle hover
  look appear seem represent suggest continue turn move trend edge inch tick nudge drift head work last cover deliver bill
  arrive translate correspond help sign receive handle process serve manage maintain operate enter exit wrap+ sum+ number
  check weigh yield contain include consist involve experience face witness await point perform rest secure occur+ contribute
  happen exist persist print boast enjoy feature incur+ comprise consume convert span+ attain obtain retain possess`)} stand
  stands stood standing sit sits sat sitting hold holds held holding come comes came coming go goes went gone going run runs
  ran running totalled totalling carry carries carried carrying take takes took taken taking put puts putting bring brings
  brought bringing leave leaves leaving give gives gave given giving make makes made making get gets got gotten getting mean
  means meaning become became keep keeps kept creep creeps crept creeping hit hits hitting cost costs lies`);

/** These size a move or a gap. Said of the fact itself, as in "downtime is minor", they judge it. */
export const SIZES = wordSet(`slight sharp modest moderate marked notable steep significant substantial considerable
  noticeable minor major small big large huge sizable sizeable marginal dramatic meaningful material tiny narrow wide hefty
  gradual sudden rapid clear`);

/** The words that may stand beside a fact unchecked, because none of them changes what is claimed. */
export const PLAIN_WORDS = new Set([
  ...wordSet(`${GRAMMAR} ${ASIDES} ${TIME} ${NOUNS}`),
  ...AREAS,
  ...REPORTING,
  ...LINKING,
]);
