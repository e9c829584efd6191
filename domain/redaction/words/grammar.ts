import { wordSet } from '../../grounding/words/word-set.js';

/** What follows a verb or opens a noun phrase, and so never follows a name: "Mark the", "Will we". */
export const DETERMINERS = wordSet(`the a an this that these those my our your his her its their any all each every some
  no another it them us me him we you they he she i there`);

export const FUNCTION_WORDS = new Set([
  ...DETERMINERS,
  ...wordSet(`and or but nor so yet if as at by for from in into of off on onto out over to up with without within about
    above across after against along among around before behind below between beyond despite down during except near per
    since than through toward towards under until upon via vs versus am is are was were be been being do does did done
    has have had can could may might must shall should will would cannot not what when where which who whom whose why how
    whether while because although though unless once then also just only even still already again here now very too more
    most less least much many few both either neither none other such same own one two three four five six seven eight
    nine ten eleven twelve twenty hundred thousand million billion first second third last next yes ok okay please thanks
    thank sorry hi hello hey dear regards cheers sincerely well sure great good nice oh maybe however otherwise meanwhile
    never always let s t d m ll ve re etc eg ie nothing something everything anything everyone someone anyone nobody
    im ive dont doesnt didnt cant wont isnt wasnt arent thats whats youre theyre lol btw imo thx pls plz`),
]);

export const MONTHS = wordSet(`january february march april may june july august september october november december
  jan feb mar apr jun jul aug sep sept oct nov dec`);

export const WEEKDAYS = wordSet(`monday tuesday wednesday thursday friday saturday sunday mondays tuesdays wednesdays
  thursdays fridays saturdays sundays mon tue tues wed thu thur thurs fri sat today tomorrow yesterday`);

/** Before a month, these make it a date. */
export const TIME_WORDS = wordSet(`in since until till during through throughout before after last next this early late
  mid of by between every each than vs versus`);

export const TITLES = wordSet('mr mrs ms miss mx dr prof sir madam dame herr frau mme mlle sra');

/** Their full stop ends no sentence. */
export const ABBREVIATIONS = wordSet('mr mrs ms mx dr prof st mt ft vs ul av apt ste gen col lt sgt capt sen gov');

export const PARTICLES = wordSet(`de del della des di da das do dos du la le les van von der den ter ten al el bin ibn
  bint ben abu af av y e i d l o zu`);

export const LEGAL_FORMS = wordSet(`inc incorporated llc llp ltd limited plc corp corporation co company gmbh ag sa sas
  srl bv nv ab oy pty pte lp group holdings partners associates jr sr ii iii iv`);

/** What a person or a company does, and a measure does not. */
export const PARTY_VERBS = wordSet(`owe owes owed asks asked agrees agreed promised complained signed emailed phoned
  wants wanted requested disputes disputed refused refuses confirmed mentioned joined resigned logged worked cancelled
  canceled renewed called said says told tells wrote writes paid pays thinks thought replied sent knows spoke met lives`);

export const LINKING_VERBS = wordSet('is was has had will would can could should did does began became went took made');

export const BEFORE_OBJECTS = wordSet('about with than by from for on at like against');

/** What comes right before a name. */
export const NAME_CUES = wordSet(`ask asked tell told ping cc thanks thank hi hello hey dear remind reminded chase call
  called email emailed meet met named assignee client customer project contact`);

/** Given names that a dictionary also lists, but that are seldom meant as the word. */
export const MOSTLY_NAMES = wordSet(`john peter mike harry bob jack billy jimmy johnny tom tommy bobby ted ken joe nick
  sally molly jenny josh brad rick rob matt martin victor marina maria anna alan ben dan sam tony terry timothy rod
  ralph roger randy robin carol donna laura lee lily daisy holly ivy hazel heather jasmine olive ruby violet pam patty
  peg sherry ginger jean hank chuck curt earl dean norm otto perry warren mason smith carl lance homer geneva ruth`);

/** Given names that are everyday words. */
export const ALSO_NAMES = wordSet(`will may mark bill grant rose pat sue frank drew chase hope faith joy grace dawn art
  ray don guy gene max miles summer autumn june april august amber penny sandy rusty rich cliff clay wade dale glen
  chip buck reed heath iris pearl crystal sky hunter jay kit sunny rocky angel melody harmony destiny brook page`);

/** Frequent English surnames that are everyday words. */
export const SURNAMES =
  wordSet(`brown white black green gray grey king hall hill wood woods young long little short cook bell
  park parks ward price day west north stone fox wolf bird lane field fields ford brooks banks bush love rice hunt cross
  burns wells mills weeks waters rivers moon snow frost knight bishop marsh house case church best strong sharp gold
  winter winters powers bridges good key cash man`);
