import { Fault } from '../../domain/errors.js';
import type { Upload } from '../../integrations/sources/exports/index.js';
import { EXPORT_LIMITS } from '../../integrations/sources/exports/limits.js';
import { EXPORTS_CONNECTION, saveConnection } from '../../store/connections.js';
import type { Connection } from '../../store/generated/client.js';
import type { Scope } from '../../store/scope.js';

export function uploadsOf(connection: Connection | null): Upload[] {
  return (connection?.config as { uploads?: Upload[] } | undefined)?.uploads ?? [];
}

/** An upload replaces one of the same name, and the first takes the place of a folder. */
export function addUpload(scope: Scope, upload: Upload): Promise<Connection> {
  return saveConnection(scope, EXPORTS_CONNECTION, (current) => {
    const uploads = [...uploadsOf(current).filter(({ name }) => name !== upload.name), upload];
    if (uploads.length > EXPORT_LIMITS.files)
      throw new Fault('invalid', `The limit is ${EXPORT_LIMITS.files} files. Remove old exports.`);
    return { type: 'exports', config: { uploads: uploads.sort((a, b) => a.name.localeCompare(b.name, 'en')) } };
  });
}

/** Earlier runs keep the records that they read from it. */
export function removeUpload(scope: Scope, name: string): Promise<Connection> {
  return saveConnection(scope, EXPORTS_CONNECTION, (current) => {
    const uploads = uploadsOf(current);
    if (!uploads.some((upload) => upload.name === name))
      throw new Fault('not_found', 'No file of that name has been uploaded.');
    return { type: 'exports', config: { uploads: uploads.filter((upload) => upload.name !== name) } };
  });
}
