import type { types } from '@slack/bolt';
import { BUTTONS, type Card, type Detail, MAX_NOTE_LENGTH, NOTE } from '../../../domain/slack/cards.js';
import { escapeText, section, shorten } from './mrkdwn.js';

const DETAILS_LENGTH = 1500;

function plain(text: string): types.PlainTextElement {
  return { type: 'plain_text', text, emoji: false };
}

function detailBlocks(details: Detail[] = []): types.KnownBlock[] {
  const texts = details.map(([label, ...lines]) =>
    [`*${escapeText(label)}*`, ...lines.map(escapeText)].join(lines.length > 1 ? '\n• ' : ' '),
  );
  return texts.length > 0 ? [section(texts.map((text) => shorten(text, DETAILS_LENGTH / 2)).join('\n'))] : [];
}

/** What stands above the draft. */
export function cardHead({ above }: Card): types.KnownBlock[] {
  return above ? [...detailBlocks(above), { type: 'divider' }] : [];
}

/** What stands below it: the buttons, or the outcome in their place. */
export function cardFoot({ below, buttons, target, outcome }: Card, mayApprove: boolean): types.KnownBlock[] {
  const blocks: types.KnownBlock[] = below ? [{ type: 'divider' }, ...detailBlocks(below)] : [];
  if (outcome) return [...blocks, section(`*${shorten(escapeText(outcome), DETAILS_LENGTH)}*`)];

  if (buttons.includes('send_back')) {
    const element = { type: 'plain_text_input', action_id: NOTE, max_length: MAX_NOTE_LENGTH } as const;
    blocks.push({ type: 'input', block_id: NOTE, optional: true, label: plain('Note'), element });
  }
  const elements = buttons
    .filter((button) => mayApprove || button !== 'approve')
    .map((button): types.Button => {
      const style = button === 'approve' ? 'primary' : button === 'reject' ? 'danger' : undefined;
      return { type: 'button', action_id: button, value: target, text: plain(BUTTONS[button]), style };
    });
  return [...blocks, { type: 'actions', elements }];
}
