const DID = 'ran|re-?ran|tested|retested|verified|validated|executed|reproduced';
const ADVERBS = String.raw`(?:(?:\w+ly|just|also|already|now|then|all|both) )*`;
const TESTS = '(?:tests?|cases?|checks?|scenarios?|suite|testing|criteria)';

/** The writer says that it did it. */
const OWN = new RegExp(
  String.raw`\b(?:i|we)(?:(?:'ve| have| had| did)? ${ADVERBS}(?:${DID}|(?:checked|confirmed) (?:that|it)|(?:performed|conducted|completed|finished) (?:\w+ ){0,3}${TESTS})` +
    String.raw`|(?:'ve| have| had| did) ${ADVERBS}(?:run|test|verify)| can confirm)\b|\b(?:my|our) ${TESTS} (?:show|confirm|found|reveal)`,
);

/** Somebody is said to have done it, or its result is given. */
const DONE = new RegExp(
  [
    String.raw`^\W*${ADVERBS}(?:${DID}|passed|confirmed)(?:\W*$|:| (?:the|that|it|all|on|in|with|and|against|by|\w+ly)\b)`,
    String.raw`\b(?:was|were|(?:has|have|had) ${ADVERBS}been) ${ADVERBS}(?:\w+ and )?(?:tested|retested|verified|reproduced)\b`,
    String.raw`\b(?:is|are) (?:fully|thoroughly|now|already) (?:tested|verified)\b|\btested and (?:works|working|verified)\b`,
    String.raw`\b${TESTS} (?:(?:was|were|has|have|had|been|is|are) )*${ADVERBS}(?:passed|passing|failed|succeeded|successful|green|ran|executed|showed|confirmed|revealed)\b`,
    String.raw`\b${TESTS} (?:was|were|ha(?:s|ve) been) ${ADVERBS}(?:run|performed|conducted|completed)\b|\ball (?:\w+ ){0,2}${TESTS} pass\b`,
    String.raw`\bpassed (?:\w+ ){0,3}${TESTS}\b|\b(?:result|outcome|verdict)\W+(?:pass|fail)(?:ed)?\b|\bworked as (?:expected|intended)\b`,
    String.raw`\bno (?:bugs|defects|issues|problems|regressions) (?:were )?found\b|[✅✔✓]|\(passed\)`,
  ].join('|'),
);

/** What follows one of these is a wish or a condition. */
const SUPPOSED = /\b(?:if|whether|unless|until|once|when|given|i want|i need|so that)\b/;
/** What follows one of these, in its clause, is denied, or is to be looked for. */
const NOT_ASSERTED =
  /\b(?:no|none|nothing|not|never|before|after|verify|check|ensure|confirm|make sure|should|must|shows?|says?|displays?|lists?|which)\b[^,;:]*$/;
const ATTRIBUTED = /\b(?:report(?:s|ed)|according to|wrote|said|comment(?:s|ed)?)\b/;

/**
 * The sentences that say that something was run, tested or verified. A result may be passed on as somebody else's
 * only where a person has written something.
 */
export function claimsIn(text: string, hasReports: boolean): string[] {
  return text.split(/(?<=[.!?])\s+|\n/).filter((sentence) => {
    const words = sentence.toLowerCase().replaceAll('’', "'").replace(/[*_`]/g, '').replace(/\s+/g, ' ').trim();
    const own = words.search(OWN);
    if (own >= 0 && !/^given\b|\b(?:if|whether|i want|i need|so that)\b/.test(words.slice(0, own))) return true;
    const done = words.search(DONE);
    if (done < 0 || words.endsWith('?') || (hasReports && ATTRIBUTED.test(words))) return false;
    const before = words.slice(0, done);
    // "Addresses that were verified" only describes them.
    if (before.endsWith(' that ') && /^(?:was|were|ha(?:s|ve))\b/.test(words.slice(done))) return false;
    return !SUPPOSED.test(before) && !NOT_ASSERTED.test(before);
  });
}
