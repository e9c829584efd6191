import { DIRECTIONS, VERDICTS } from './claim-words.js';
import { PLAIN_WORDS, SIZES, VERBS } from './plain-words.js';
import { UNITS } from './units.js';
import { wordSet } from './word-set.js';

/** Everyday words that are not plain, since each can change what a clause claims. */
const OTHERS =
  wordSet(`where why we'll let not no nor none never neither every all any other same much many more most less
  least fewer few without within onto over under above below between against versus vs until before through toward towards
  off outside inside past beyond behind ahead near than whereas although though because unless despite otherwise whether
  can could may might must shall should will would cannot tomorrow later next new old first second third final share
  target targets threshold goal benchmark limit floor ceiling minimum maximum cap band bar budget plan schedule gap short
  shy shortfall difference margin left remaining unspent spare person people medium urgent priority watch risk alert
  warning attention biggest largest smallest highest lowest best worst top positive negative loss deficit send sent drove
  drives push pushes right way enough yes real shape thanks out back required needed again due per hand pace single risks steps actions recommendations quality
  resourcing staffing escalations amid consumed meet meets met beat beats miss misses exceed exceeds trails lags clears tops`);

/** Whether a word says nothing about which measure or whose it is. */
export function isCommon(word: string): boolean {
  return (
    [PLAIN_WORDS, SIZES, OTHERS, VERBS, DIRECTIONS, VERDICTS, UNITS].some((words) => words.has(word)) ||
    /...ly$/.test(word)
  );
}

export const COMMANDS =
  wordSet(`call chase ask agree review follow send check confirm schedule book escalate contact email
  remind talk meet reply respond decide keep bring get aim make cut reduce raise increase improve lower grow consider
  focus prioritize prioritise pause stop hold move look find collect invoice submit update fix clear plan set let please
  watch monitor avoid ensure push try export add rebalance reassign unblock think reach discuss investigate tighten protect
  revisit verify assign start continue remember forget give ignore wait`);
