import { checkDraft } from '../../domain/agent/check.js';
import { describeFreshness, withFooter } from '../../domain/agent/freshness.js';
import { rejection } from '../../domain/agent/prompt.js';
import { turnOf } from '../../domain/agent/transcript.js';
import { counted } from '../../domain/report/words.js';
import { addEntry, listEntries } from '../../store/conversations/entries.js';
import { openLibrary } from '../../store/conversations/library.js';
import { writeRevision } from '../../store/runs/revisions.js';
import type { Step } from '../step.js';
import { loadProvenance } from './provenance.js';

/** The grounding gate. A draft that passes becomes the run's answer, and the reasons why one does not go to the model. */
export const checkAnswer: Step<[turn: number]> = async (scope, revision, turn) => {
  const [entries, library, provenance] = await Promise.all([
    listEntries(scope, revision.id),
    openLibrary(scope, revision),
    loadProvenance(scope, revision),
  ]);
  const { text: draft, unusable } = turnOf(entries, turn);
  const { text, problems, comparedWith } = checkDraft(
    library.latest,
    entries.flatMap(({ figures }) => figures ?? []),
    draft,
  );
  if (unusable || problems.length > 0) {
    await addEntry(scope, revision.id, {
      step: `checkAnswer/${turn}`,
      messages: [rejection(unusable ? [unusable] : problems)],
    });
    return { proceed: false, outcome: `Rejected the draft for ${counted(problems.length, 'problem')}` };
  }

  const notes = [
    ...(entries.findLast(({ exhibit }) => exhibit)?.exhibit ?? []),
    ...entries.flatMap(({ quotes }) => quotes ?? []),
    ...entries.flatMap((entry) => entry.notes ?? []),
  ];
  const small = [...describeFreshness(library, provenance, [text, ...notes].join('\n')), ...comparedWith];
  await writeRevision(scope, revision.id, { report: withFooter(text, notes, small), writer: 'model' });
  return 'Every figure, direction and rating matches its fact';
};
