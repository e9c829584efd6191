import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Dialog } from '../../ui/dialog.js';
import { teamMemoryPath } from '../memory/knowledge-words.js';
import { Lessons } from '../memory/lessons.js';
import type { Board } from '../tasks/task-words.js';
import { Intake } from './intake.js';
import type { BoardAddress } from './use-board-address.js';

/** The intake tray or the team's memory, whichever the address names. */
export function BoardDrawer({
  team,
  address: { panel, set },
}: {
  team: Board['team'];
  address: BoardAddress;
}): ReactNode {
  if (panel !== 'intake' && panel !== 'memory') return null;
  const [title, Content] = panel === 'intake' ? ['Intake', Intake] : ['Memory', Lessons];
  return (
    <Dialog title={`${title} of ${team.name}`} shape="drawer" onClose={() => set({ panel: '' })}>
      <Content teamId={team.id} />
      {panel === 'memory' && <Link href={teamMemoryPath(team.id, 'knowledge')}>See what the team knows</Link>}
    </Dialog>
  );
}
