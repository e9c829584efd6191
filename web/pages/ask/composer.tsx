import { type ReactElement, useState } from 'react';
import { useLocation } from 'wouter';
import { MOST_QUESTION_CHARACTERS } from '../../../domain/agent/limits.js';
import { api, type Employee } from '../../data/api.js';
import { useChange } from '../../data/use-change.js';
import { Button } from '../../ui/button.js';
import { Notice } from '../../ui/notice.js';
import { AbsenceNotice } from '../employee/employment.js';

interface Props {
  employee: Employee;
  conversationId?: string | undefined;
  /** Questions that one press asks. */
  examples?: string[];
}

export function conversationPath({ slug }: Employee, id = ''): string {
  return `/ask${id && `/${id}`}?${new URLSearchParams({ employee: slug })}`;
}

/** `crypto.randomUUID` is missing from a page that is served without TLS. */
function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

export function Composer({ employee, conversationId, examples = [] }: Props): ReactElement {
  const [, navigate] = useLocation();
  // The key lasts as long as the text, so that sending it again after a lost reply asks once.
  const [draft, setDraft] = useState({ text: '', key: '' });
  const asking = useChange(
    (body: typeof draft) =>
      api('POST /api/v1/employees/{id}/questions', { params: { id: employee.id }, body: { ...body, conversationId } }),
    (asked) => {
      setDraft({ text: '', key: '' });
      if (!conversationId) navigate(conversationPath(employee, asked.conversationId));
    },
  );

  if (employee.pausedAt) return <AbsenceNotice employee={employee} />;
  return (
    <form
      className="composer stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (draft.text.trim() && !asking.isPending) asking.mutate(draft);
      }}
    >
      {asking.error && <Notice tone="bad">{asking.error.message}</Notice>}
      <div>
        <textarea
          // biome-ignore lint/a11y/noAutofocus: asking is all that the page is for
          autoFocus
          rows={2}
          aria-label="Your question"
          placeholder={conversationId ? 'Follow up…' : `Ask ${employee.name}…`}
          maxLength={MOST_QUESTION_CHARACTERS}
          readOnly={asking.isPending}
          value={draft.text}
          onChange={({ target }) => setDraft({ text: target.value, key: newKey() })}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
            event.preventDefault();
            event.currentTarget.form?.requestSubmit();
          }}
        />
        <Button type="submit" look="primary" disabled={asking.isPending}>
          Ask
        </Button>
      </div>
      {examples.length > 0 && (
        <p className="row">
          {examples.map((text) => (
            <Button key={text} disabled={asking.isPending} onClick={() => asking.mutate({ text, key: newKey() })}>
              {text}
            </Button>
          ))}
        </p>
      )}
    </form>
  );
}
