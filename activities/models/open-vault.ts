import type { Redactor } from '../../domain/redaction/contract.js';
import { prepareRedactor } from '../../integrations/models/redactor.js';
import { loadRedaction } from '../../store/redaction.js';
import type { Reader } from '../../store/scope.js';

/** The organization's redactor. `entries` are those of an earlier one, whose placeholders it goes on with. */
export async function openRedactor(reader: Reader, entries?: [string, string][]): Promise<Redactor> {
  return (await prepareRedactor(await loadRedaction(reader)))(entries);
}
