import { renameSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { bundleWorkflowCode, DefaultLogger } from '@temporalio/worker';

const { code } = await bundleWorkflowCode({
  workflowsPath: resolve('dist/workflows/index.js'),
  failureConverterPath: resolve('dist/workflows/failure-converter.js'),
  workflowInterceptorModules: [resolve('dist/workflows/interceptors.js')],
  logger: new DefaultLogger('WARN'),
});
writeFileSync('dist/workflow-bundle.draft', code);
renameSync('dist/workflow-bundle.draft', 'dist/workflow-bundle.js');
