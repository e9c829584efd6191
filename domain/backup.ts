import { z } from 'zod';

const BACKUP_NAME = /^cadre-\d{4}-\d\d-\d\dT\d{6}Z(-scheduled)?$/;

/** It becomes a path and an SQL identifier. */
const identifier = z.string().regex(/^\w{1,63}$/);

export const manifestSchema = z.object({
  format: z.literal(1),
  takenAt: z.iso.datetime(),
  /** The schema that the tables have. */
  migrations: z.array(z.string()).min(1),
  /** Recognize the keyring, which a backup never holds. */
  keyChecks: z.array(z.object({ version: z.int(), mac: z.string() })),
  tables: z.array(z.object({ name: identifier, columns: z.array(identifier).min(1), rows: z.int().min(0) })),
});

export type BackupManifest = z.infer<typeof manifestSchema>;
export type BackupTable = BackupManifest['tables'][number];

/** Such names sort by time. */
export function backupName(takenAt: string, scheduled: boolean): string {
  return `cadre-${takenAt.slice(0, 19).replaceAll(':', '')}Z${scheduled ? '-scheduled' : ''}`;
}

/** The backups among a folder's names, the newest first. */
export function backupsAmong(names: string[]): string[] {
  return names
    .filter((name) => BACKUP_NAME.test(name))
    .sort()
    .reverse();
}

/** One that a person took stays until a person removes it. */
export function outdatedBackups(names: string[], keep: number): string[] {
  return backupsAmong(names)
    .filter((name) => name.endsWith('-scheduled'))
    .slice(keep);
}
