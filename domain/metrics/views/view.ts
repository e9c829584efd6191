import type { SubjectKind } from '../../names.js';
import type { Dataset } from '../dataset.js';
import type { Value } from '../expression.js';
import type { Gap } from '../gap.js';
import type { Period, Window } from '../window.js';

/** The records of one kind in one period, with the fields that a measure may use. */
export interface Table<Row, Field extends string = string> {
  includes(row: Row): boolean;
  /** A field throws a Gap where the row's value cannot be known. */
  fields: Record<Field, (row: Row) => Value>;
  /** Fields that cannot be known for any row. */
  unknown?: Partial<Record<Field, Gap | undefined>>;
  /** Projects whose rows would give a misleading result. */
  unreliable?: Map<string, Gap>;
  /** Why the rows may be fewer than the truth. */
  partial?: string | undefined;
}

export interface View<Row, Field extends string = string> {
  fields: readonly Field[];
  /** Each is also a field. */
  subjects: readonly SubjectKind[];
  windows: readonly Window['type'][];
  open(data: Dataset, period: Period): Table<Row, Field> | Gap;
}

/** Holds a view to the fields that it declares. */
export function defineView<Row>(): <Field extends string>(
  view: Omit<View<Row, Field>, 'open'> & Pick<View<Row, NoInfer<Field>>, 'open'>,
) => View<Row> {
  return (view) => view;
}
