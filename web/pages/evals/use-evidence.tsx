import { type ReactNode, useEffect, useRef, useState } from 'react';
import { ApiError, api } from '../../data/api.js';
import { POLL_MS } from '../../data/queries.js';
import { Evaluation } from './evaluation.js';

interface Evidence {
  /** Sends a change. If a model must first answer its cases, it waits for them to pass, and sends it again. */
  proven<Reply>(send: () => Promise<Reply>): Promise<Reply>;
  /** The cases, while they run and if they fail. */
  panel: ReactNode;
}

const REFUSED = 'It was not saved. Change it, or retire a case that no longer applies on the Quality tab.';

export function useEvidence(): Evidence {
  const [id, setId] = useState<string>();
  // Closing the form gives the change up. Otherwise it would be saved minutes later, with nobody looking.
  const isShown = useRef(true);
  useEffect(() => {
    isShown.current = true;
    return () => {
      isShown.current = false;
    };
  }, []);

  async function passes(evaluationId: string): Promise<boolean> {
    while (isShown.current) {
      const { status, finishedAt } = await api('GET /api/v1/evaluations/{id}', { params: { id: evaluationId } });
      if (finishedAt) return isShown.current && status === 'passed';
      await new Promise((resolve) => setTimeout(resolve, POLL_MS.live));
    }
    return false;
  }

  async function proven<Reply>(send: () => Promise<Reply>): Promise<Reply> {
    setId(undefined);
    try {
      return await send();
    } catch (error) {
      const evaluationId = error instanceof ApiError && error.problem.evaluationId;
      if (!evaluationId) throw error;
      setId(evaluationId);
      if (!(await passes(evaluationId))) throw new Error(REFUSED);
      return send();
    }
  }

  return { proven, panel: id && <Evaluation id={id} /> };
}
