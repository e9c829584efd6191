import type { Conversation } from '../../domain/models/conversation.js';
import { maskRequest, type PastTurns } from '../../domain/models/mask-request.js';
import { type ModelRequest, textOf } from '../../domain/models/request.js';
import type { Redactor } from '../../domain/redaction/contract.js';
import { recallEchoes } from '../../store/models/echoes.js';
import { loadVault, saveVault } from '../../store/models/vaults.js';
import type { Scope } from '../../store/scope.js';
import { openRedactor } from './open-vault.js';

export interface Masked {
  conversation: Conversation;
  redactor: Redactor;
}

/** The vault is stored before anything is sent. Of two calls that add to it at once, the loser masks again. */
export async function maskForRun(
  scope: Scope,
  revisionId: string,
  request: ModelRequest,
  past: PastTurns,
): Promise<Masked | { error: unknown }> {
  while (true) {
    const loaded = await loadVault(scope, revisionId);
    let masked: Masked;
    try {
      const redactor = await openRedactor(
        scope,
        loaded.length > 0 ? loaded : await recallEchoes(scope, textOf(request.messages)),
      );
      masked = { redactor, conversation: await maskRequest(request, past, redactor) };
    } catch (error) {
      return { error };
    }
    if (await saveVault(scope, revisionId, loaded, masked.redactor.entries())) return masked;
  }
}
