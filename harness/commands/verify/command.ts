import type { Command } from 'commander';
import { findChecks } from '../../catalogue/catalogue.ts';
import { verifyFolder } from '../../certification/folder.ts';
import type { Certification } from '../../certification/rules.ts';
import { certificationText } from '../../certification/terminal.ts';
import { inline, titled } from '../../report/terminal-text.ts';
import { subcommand } from '../flags.ts';

export function addVerify(program: Command): void {
  const description = 'check a certification offline; exit 0 if certified, 1 if intact but not certified, 2 if damaged';
  subcommand(program, 'verify <folder>', description, 'relapse verify cert').action(async (folder: string) => {
    const { damage, certification } = await verifyFolder(folder);
    if (certification) console.log(`${certificationText(certification)}\n\n${folder} is intact.`);
    else console.log(titled(`${folder} is damaged`, damage.map(inline)).join('\n'));
    if (certification) for (const caveat of caveats(certification)) console.log(caveat);
    console.log('This checked integrity, not origin. To know who made the folder, check a signature over SHA256SUMS.');
    process.exitCode = certification ? Number(certification.result !== 'certified') : 2;
  });
}

function caveats({ schemaVersion, builtInChecks, declaration: { catalogue } }: Certification): string[] {
  const builtIn = findChecks({ folders: [], builtInChecks: true }).map(({ id }) => id);
  // Version 1 does not record that they were left out, but its list of checks shows it.
  const leftOutUnsaid = builtInChecks !== false && !catalogue.some(({ id }) => builtIn.includes(id));
  return [
    ...(schemaVersion === 1 ? ['It was verified by the rules of format version 1, which allow leftovers.'] : []),
    ...(leftOutUnsaid ? ['Its list of checks shows that every built-in check was left out.'] : []),
  ];
}
