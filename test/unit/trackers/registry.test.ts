import { expect, test } from 'vitest';
import { connectionName } from '../../../domain/employee/config.js';
import { SOURCE_ADAPTERS } from '../../../integrations/sources/registry.js';

test('the Sources page can name a connection after any type of source', () => {
  const types = SOURCE_ADAPTERS.map(({ metadata }) => metadata.type);
  expect(types.filter((type) => !connectionName.safeParse(type).success)).toEqual([]);
});
