import type { ReactElement } from 'react';
import { useApi } from '../../data/queries.js';
import { DialogButton } from '../../ui/dialog-button.js';
import { Loaded } from '../../ui/loaded.js';
import { Section } from '../../ui/section.js';
import { ChooseTemplate, Update } from './adoption.js';

export function TeamTemplate({ teamId }: { teamId: string }): ReactElement {
  return (
    <Loaded query={useApi('GET /api/v1/template-uses', {})}>
      {({ items }) => {
        const use = items.find(({ unit }) => unit.id === teamId);
        const actions = (
          <>
            {use && <Update use={use} />}
            <DialogButton
              label={use ? 'Choose another' : 'Choose a template'}
              look={use && 'quiet'}
              title="Choose a template"
            >
              {(close) => <ChooseTemplate teamId={teamId} onDone={close} />}
            </DialogButton>
          </>
        );
        const lead = use
          ? `${use.name}, version ${use.version}.`
          : 'None. Choose one to see which of its seats this team lacks.';
        return <Section title="Template" lead={lead} actions={actions} />;
      }}
    </Loaded>
  );
}
