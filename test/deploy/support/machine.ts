import { join } from 'node:path';

function given(name: string) {
  if (!process.env[name]) throw new Error('Run these tests with: npm run test:deploy');
  return process.env[name];
}

/** What scripts/test-deploy.sh has installed. */
export const tools = given('DEPLOY_TOOLS');
export const nodeFolder = given('DEPLOY_NODE');
export const postgresFolder = given('DEPLOY_POSTGRES');
export const busybox = given('DEPLOY_BUSYBOX');
export const realTemporal = process.env.DEPLOY_TEMPORAL;
export const stageFolder = (stage = 'last') => join(given('DEPLOY_IMAGE'), stage);

export const bwrap = join(tools, 'bwrap');
export const readOnly = (...paths: string[]) => paths.flatMap((path) => ['--ro-bind-try', path, path]);
/** This machine's programs and libraries stand for a base image's. */
export const SYSTEM = [...readOnly('/usr', '/bin', '/sbin', '/lib', '/lib64'), '--dev', '/dev', '--proc', '/proc'];
