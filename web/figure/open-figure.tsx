import { ArrowLeft } from 'lucide-react';
import type { ReactElement } from 'react';
import { useLocation } from 'wouter';
import { useHistoryState } from 'wouter/use-browser-location';
import { useApi } from '../data/queries.js';
import { useSearch } from '../shell/use-search.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { Loaded } from '../ui/loaded.js';
import { type FigureAddress, withFigure } from './address.js';
import { FigureDetail } from './figure-detail.js';

export function OpenFigure({ address }: { address: FigureAddress }): ReactElement {
  const { runId, revision, key, subject } = address;
  const [path, navigate] = useLocation();
  const search = useSearch();
  const state = useHistoryState<{ fromFigure?: boolean } | null>();
  const figure = useApi('GET /api/v1/runs/{id}/kpis/{key}', {
    params: { id: runId, key },
    query: { revision, subject: subject ?? undefined },
  });

  const label = figure.data?.kpi.label ?? 'Figure';
  const back = state?.fromFigure && (
    <Button look="quiet" aria-label="Back" onClick={() => history.back()}>
      <ArrowLeft />
    </Button>
  );
  return (
    <Dialog
      shape="drawer"
      title={subject ? `${label}: ${subject}` : label}
      back={back}
      onClose={() => navigate(withFigure(path, search, null))}
    >
      <Loaded query={figure}>{(data) => <FigureDetail key={search.toString()} runId={runId} figure={data} />}</Loaded>
    </Dialog>
  );
}
