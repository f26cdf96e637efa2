import type { Command } from 'commander';
import { certificationText } from '../../report/certification.ts';
import { inline, titled } from '../../report/terminal-text.ts';
import { verifyFolder } from '../../workflows/certificate-folder.ts';
import { subcommand } from '../options.ts';

export function addVerify(program: Command): void {
  const description = 'check a certification offline; exit 0 if certified, 1 if intact but not certified, 2 if damaged';
  subcommand(program, 'verify <folder>', description, 'relapse verify cert').action(async (folder: string) => {
    const { damage, certification } = await verifyFolder(folder);
    if (certification) console.log(`${certificationText(certification)}\n\n${folder} is intact.`);
    else console.log(titled(`${folder} is damaged`, damage.map(inline)).join('\n'));
    console.log('This checked integrity, not origin. To know who made the folder, check a signature over SHA256SUMS.');
    process.exitCode = certification ? Number(certification.result !== 'certified') : 2;
  });
}
