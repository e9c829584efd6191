const REWORDINGS: [RegExp, string][] = [
  [/: cadre alias .*/g, ' under Sources, Names.'],
  [/: cadre settings directLaborAccounts .*/g, ' under Sources, Direct labor.'],
  [/ To change them: cadre settings .*/g, ' Change them under Sources, Settings.'],
  [/: cadre settings .*/g, ' under Sources, Settings.'],
  [/ Run `cadre settings .*`\./g, ' Choose one under Sources.'],
  [/ \(cadre template [\w-]+\)| with the `timeMappings` setting/g, ' under Sources'],
];

/** Advice is written for the command line. This names the place in the portal that does the same. */
export function inPortalWords(message: string): string {
  return REWORDINGS.reduce((text, [command, place]) => text.replace(command, place), message);
}
