import { DIRECTIONS, VERDICTS } from './claim-words.js';
import { UNITS } from './units.js';
import { wordSet } from './word-set.js';

export const VERBS =
  wordSet(`is are was were has have had 's stands stand stood sits sit sat remains remain remained stays stay
  stayed holds hold held totals total totaled totalled equals comes came reached reaches hit hits owes owe went goes runs
  run ran looks look shows show amounts ended closed landed turned logged averages averaged does did do needs need`);

const OTHERS =
  wordSet(`a an the this that these those it its they their them he she his her him we our ours us you your i my
  there here what which who whose where when why how we're we've it's they're that's i'm we'll let be been being am not no
  nor none never neither either both each every all any some other another such own same only just even still now already
  yet also too again then so very quite rather much many more most less least fewer few little bit well far about around
  of in on at to for by from with without within into onto over under above below between across against versus vs per
  since until after before during through toward towards off out outside inside past beyond behind ahead near than as like
  unlike and or but while whereas although though because if unless however meanwhile overall instead despite plus thus
  therefore otherwise whether can could may might must shall should will would cannot today yesterday tomorrow ago earlier
  later last next previous prior latest recent current present new old first second third final time period quarter date
  morning end start close point level figure number value amount count sum rate ratio share percentage reading result
  score status rating rated trend metric metrics kpi kpis measure indicator balance position bucket zone territory
  target targets threshold goal benchmark limit floor ceiling minimum maximum cap line mark band range bar budget plan
  schedule gap short shy shortfall difference margin left remaining available unspent spare worth equivalent average
  company agency firm business team studio organization organisation wide whole entire combined aggregate project projects
  client clients person people account accounts book books hand news note bottom headline summary update report scorecard
  analysis review check data side front picture story context comparison contrast terms fact course high medium low
  urgent priority watch risk track alert flag warning attention concern problem worry key main big biggest large largest
  small smallest highest lowest best worst top slight sharp modest mere full further marked notable steep thin huge
  positive negative loss deficit get gets got make makes made take takes took keep keeps kept put puts bring brings
  brought leave leaves give gives gave send sent drove drives push pushes mean means see saw seen say says said carry
  carries lasts lasting covers sitting hovers gone come become became back right way enough yes actual real exact
  provisional partial stale shape place pace thanks due mid single january february march april june july august september october
  november december jan feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday
  sunday quickbooks jira harvest toggl clockify slack xero cadre ceo cfo utc ytd mom yoy wow fyi i.e e.g approx prev
  executive financial finance finances delivery health operations operational overview highlights risks steps actions
  recommendations outlook performance quality liquidity profitability resourcing staffing escalations amid given used consumed total overall meet beat miss exceed continues continue seems appears moves trends edges heads ticks crept creeps inches meets met misses beats exceeds trails lags clears tops represents reflects suggests indicates marks works use uses`);

/** Whether a word says nothing about which measure or whose it is. */
export function isCommon(word: string): boolean {
  return (
    OTHERS.has(word) ||
    VERBS.has(word) ||
    DIRECTIONS.has(word) ||
    VERDICTS.has(word) ||
    UNITS.has(word) ||
    /...ly$/.test(word)
  );
}

export const COMMANDS =
  wordSet(`call chase ask agree review follow send check confirm schedule book escalate contact email
  remind talk meet reply respond decide keep bring get aim make cut reduce raise increase improve lower grow consider
  focus prioritize prioritise pause stop hold move look find collect invoice submit update fix clear plan set let please
  watch monitor avoid ensure push try export add rebalance reassign unblock`);
