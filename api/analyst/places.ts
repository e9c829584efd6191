import { runsOpenTo } from '../../store/conversations/privacy.js';
import { placeOfEmployee } from '../../store/employees.js';
import type { ById, Found } from '../frame/route.js';

export function teamOfEmployee({ reader, params }: ById): Promise<Found> {
  return placeOfEmployee(reader, { id: params.id });
}

export function teamOfRun({ reader, params }: ById): Promise<Found> {
  return placeOfEmployee(reader, { runs: { some: { id: params.id, ...runsOpenTo(reader.actor) } } });
}
