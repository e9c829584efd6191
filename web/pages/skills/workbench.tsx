import { type ReactElement, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { Section } from '../../ui/section.js';
import { type Draft, type Files, INSTRUCTIONS, TESTS } from './draft.js';
import { FileTabs } from './file-tabs.js';
import { Findings } from './findings.js';
import { SourceField, selectLine } from './source-field.js';
import { Trial } from './trial.js';
import type { Checked } from './use-check.js';

interface Props {
  draft: Draft;
  checked: Checked;
  onChange(files: Files): void;
}

export function Workbench({ draft, checked, onChange }: Props): ReactElement {
  const { files } = draft;
  const [open, setOpen] = useState(INSTRUCTIONS);
  const field = useRef<HTMLTextAreaElement>(null);
  const here = (checked.check?.findings ?? []).filter(({ file }) => file === open);
  const marks = new Map(
    here.toSorted((a, b) => +a.blocks - +b.blocks).map(({ line, blocks }) => [line, blocks ? 'bad' : 'warning']),
  );

  function goTo(file: string, line: number): void {
    if (file === TESTS || Object.hasOwn(files, file)) flushSync(() => setOpen(file));
    if (field.current) selectLine(field.current, line);
  }

  return (
    <div className="workbench">
      <div className="stack">
        <FileTabs files={files} open={open} onOpen={setOpen} onChange={onChange} />
        <SourceField
          key={open}
          ref={field}
          file={open}
          text={files[open] ?? ''}
          marks={marks}
          onChange={(text) => onChange({ ...files, [open]: text })}
        />
      </div>
      <div className="stack loose">
        <Section title="Problems">
          <Findings {...checked} goTo={goTo} />
        </Section>
        <Trial draft={draft} sound={checked.sound} />
      </div>
    </div>
  );
}
