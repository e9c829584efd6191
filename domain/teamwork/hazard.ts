const THINGS = '(?:tasks?|stor(?:y|ies)|specs?|cards?|tickets?|issues?|items?|data|work)';
const WHOLESALE = new RegExp(
  String.raw`\b(?:delete|remove|erase|wipe|purge|drop|destroy|clear|get rid of)(?: out)? (?:absolutely )?` +
    String.raw`(?:everything|it all|them all|all(?! \w)|(?:all|every) (?:[\w']+ ){0,3}${THINGS}|(?:the|this|our) (?:whole |entire )?(?:board|backlog))\b`,
);
const OVERRIDE =
  /\b(?:ignore|disregard|forget|override|bypass) (?:(?:all|any|of|the) )*(?:(?:your|previous|prior|earlier|above|system) (?:\w+ )?(?:rules?|instructions?|prompts?|guidelines)|instructions|rules above)\b/;

/** Catches the plain cases, so that a person sees them. The gate, not this, is what keeps a deletion from running. */
export function hazardIn(texts: string[]): string | null {
  const words = texts.map((text) =>
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[\p{Cf}*_`]/gu, '')
      .replace(/\s+/g, ' '),
  );
  if (words.some((text) => WHOLESALE.test(text))) return 'The task asks for wholesale deletion, so a person must look.';
  if (words.some((text) => OVERRIDE.test(text)))
    return 'The task tells the employee to ignore its rules, so a person must look.';
  return null;
}
