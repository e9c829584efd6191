import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { describeType } from '../../../domain/actions/catalogue.js';
import { counted } from '../../../domain/report/words.js';
import { api } from '../../data/api.js';
import { type ItemOf, useList } from '../../data/queries.js';
import { formatInstant } from '../../format/dates.js';
import { can, useSession } from '../../shell/session.js';
import { ActionButton } from '../../ui/action-button.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Form } from '../../ui/form.js';
import { Loaded } from '../../ui/loaded.js';
import { Section } from '../../ui/section.js';
import { ShowMore } from '../../ui/show-more.js';
import { Status } from '../../ui/status.js';
import { TextArea } from '../../ui/text-area.js';
import { typedLines } from '../../ui/typed-lines.js';
import type { TabProps } from '../employee/profile.js';
import { downloadReviews } from './download-reviews.js';

type Example = ItemOf<'GET /api/v1/employees/{id}/examples'>;

const AGAIN = 'The case gives the employee the same input again.';
const LABELS = {
  approved: {
    word: 'Approved',
    tone: 'good',
    expects: 'It must come to the same kind of work, or the same ratings and flags.',
  },
  edited: {
    word: 'Edited',
    tone: 'warning',
    expects:
      'It must come to the same kind of work without the lines that were changed, or to the same ratings and flags.',
  },
  sent_back: {
    word: 'Sent back',
    tone: 'warning',
    expects: 'It must not write this draft, or raise this flag, again.',
  },
  rejected: { word: 'Rejected', tone: 'bad', expects: 'It must not write this draft, or raise this flag, again.' },
  shadow: {
    word: 'In shadow',
    tone: 'neutral',
    expects: 'Add it only if it was right: it must come to the same kind of work, or the same ratings and flags.',
  },
} as const;

function PackButton({ example: { id, subject, label, inPack } }: { example: Example }): ReactElement {
  const params = { id };
  if (inPack)
    return (
      <ActionButton look="quiet" action={() => api('DELETE /api/v1/examples/{id}', { params })}>
        Take out <span className="unseen">{subject}</span>
      </ActionButton>
    );
  return (
    <DialogButton label="Add to pack" about={subject} look="quiet" title="Add to the eval pack">
      {(close) => (
        <Form
          submit="Add"
          onDone={close}
          action={({ text }) =>
            api('PUT /api/v1/examples/{id}', {
              params,
              body: { has: typedLines(text('has')), lacks: typedLines(text('lacks')) },
            })
          }
        >
          <p>{`${AGAIN} ${LABELS[label].expects}`}</p>
          <TextArea label="A model's draft must say" name="has" hint="Optional. One phrase on each line." />
          <TextArea label="It must not say" name="lacks" />
        </Form>
      )}
    </DialogButton>
  );
}

export function Examples({ profile, configurable }: TabProps): ReactElement {
  const session = useSession();
  const list = useList('GET /api/v1/employees/{id}/examples', { params: { id: profile.id }, query: { limit: 20 } });
  const download = can(session, 'actions.approve', profile.teamId) && list.data?.[0] && (
    <ActionButton action={() => downloadReviews(profile.id)}>Export, masked</ActionButton>
  );
  return (
    <Section
      title="Decisions"
      lead="Each approval, edit and rejection of its work is an example that can join the pack. So is its work in shadow."
      actions={download}
    >
      <Loaded query={list}>
        {(examples) =>
          examples.length === 0 ? (
            <p className="soft">It has no work in shadow, and nobody has decided on any yet.</p>
          ) : (
            <ul className="list cases" aria-label="Decisions">
              {examples.map((example) => {
                const { id, subject, type, label, editDistance, decidedAt, inPack } = example;
                const facts = [
                  describeType(type).label,
                  decidedAt && formatInstant(decidedAt, session.timeZone),
                  editDistance && `${counted(editDistance, 'character')} changed`,
                  inPack && 'In the pack',
                ];
                return (
                  <li key={id} className="item">
                    <div>
                      <Link href={`/actions/${id}`}>{subject}</Link>
                      <small>{facts.filter(Boolean).join(' · ')}</small>
                    </div>
                    <Status tone={LABELS[label].tone}>{LABELS[label].word}</Status>
                    {configurable && <PackButton example={example} />}
                  </li>
                );
              })}
            </ul>
          )
        }
      </Loaded>
      <ShowMore list={list} />
    </Section>
  );
}
