import { parse, stringify } from 'yaml';
import { editSettings, type Profile, profileOf } from '../../api/orchestration/organization-settings.js';
import { syncSchedules } from '../../api/orchestration/schedules.js';
import { Fault } from '../../domain/errors.js';
import { enterOrganization } from '../organization.js';
import type { Servers } from '../servers/open.js';
import { findServing } from '../servers/serving.js';

function valueFrom(key: string, text: string): unknown {
  if (key === 'name') return text;
  try {
    return parse(text);
  } catch (error) {
    throw new Fault('invalid', `The value is not valid YAML: ${(error as Error).message}`);
  }
}

/** `rates.EUR` reaches into a map, where null removes the entry. */
function withValue(profile: Profile, key: string, value: unknown): object {
  const [name = '', entry] = key.split('.');
  if (entry === undefined) return { ...profile, [name]: value };
  const entries = Object.entries({ ...Object(profile[name as keyof Profile]), [entry]: value });
  return { ...profile, [name]: Object.fromEntries(entries.filter(([, each]) => each !== null)) };
}

export async function settings(servers: Servers, key: string | undefined, text: string | undefined): Promise<number> {
  const { organization, scope } = await enterOrganization(servers);
  let profile = profileOf(organization);
  const name = key?.split('.')[0];
  if (name !== undefined && !Object.hasOwn(profile, name))
    throw new Fault('invalid', `There is no setting "${name}". Use one of: ${Object.keys(profile).join(', ')}.`);

  if (key !== undefined && text !== undefined) {
    const value = valueFrom(key, text);
    profile = profileOf(await editSettings(scope, (current) => withValue(current, key, value)));
    if (findServing(servers.settings.home) || servers.settings.temporalAddress) await syncSchedules(servers, scope);
  }
  process.stdout.write(stringify(name ? { [name]: profile[name as keyof Profile] } : profile));
  return 0;
}
