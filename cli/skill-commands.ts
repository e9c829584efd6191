import type { Command } from 'commander';
import { withServers, withStore } from './launch.js';

export function addSkillCommands(program: Command): void {
  const skills = program.command('skills').description("check skills, and work with the organization's repository");
  const load = (): Promise<typeof import('./commands/skills.js')> => import('./commands/skills.js');

  skills
    .command('check')
    .description('read every skill in a folder, and name each problem with its file and line')
    .argument('<folder>', 'of one skill, or of many')
    .option('--json', 'print {skills: [{name, warnings}], errors}')
    .action(async (folder, options) => {
      process.exitCode = await (await import('./commands/skills-check.js')).checkSkills(folder, options);
    });

  skills
    .command('repository')
    .description('print what to clone. If there is no repository yet, the embedded one is made')
    .action(() => withStore(load, ({ repository }, store) => repository(store)));

  skills
    .command('sync')
    .description('read the repository now, wait for the tests of what has changed, and print how each skill stands')
    .option('--retest', 'also run again the tests that refused a skill')
    .action((options) => withServers(load, ({ sync }, servers) => sync(servers, options)));
}
