import MailComposer from 'nodemailer/lib/mail-composer';
import { type InlineStyle, printable } from '../../../domain/report/tokens.js';
import { capitalized } from '../../../domain/report/words.js';
import type { Message } from '../channel.js';
import { blockLines, bodyTokens } from '../lines.js';
import { emailHtml } from './page.js';

const PLAIN: InlineStyle = { text: String, strong: String, emphasis: String, code: String };

/** A mail client would decode `=?utf-8?…?=` in a header to any text, line breaks included. */
function headerText(text: string): string {
  return printable(text).replaceAll('=?', '= ?').trim();
}

/** The bytes of one email. The same key gives the same Message-ID, by which many mailboxes drop a repeat. */
export async function compose(from: string, to: string, message: Message): Promise<{ raw: Buffer; messageId: string }> {
  const messageId = `<${encodeURIComponent(message.key)}@${from.split('@').at(-1)}>`;
  const content =
    message.format === 'letter'
      ? { text: message.body }
      : // The header stops out-of-office replies. A letter goes without it, as a person's would.
        { text: emailText(message), html: emailHtml(message), headers: { 'Auto-Submitted': 'auto-generated' } };
  const mail = new MailComposer({
    from: { name: headerText(message.sender), address: from },
    to: { name: '', address: to },
    subject: headerText(message.subject),
    messageId,
    ...content,
    newline: 'windows',
    disableFileAccess: true,
    disableUrlAccess: true,
  });
  return { raw: await mail.compile().build(), messageId };
}

function emailText(message: Message): string {
  const { subject, priority, link } = message;
  const blocks = bodyTokens(message).map((token) => {
    const text = blockLines(token, PLAIN).join('\n');
    return token.type === 'heading' && token.depth <= 2 ? `${text}\n${'-'.repeat(text.length)}` : text;
  });
  const opening = [printable(subject), priority && `${capitalized(priority)} priority`].filter(Boolean).join('\n');
  return `${[opening, ...blocks, link && `${printable(link.label)}: ${link.url}`].filter(Boolean).join('\n\n')}\n`;
}
