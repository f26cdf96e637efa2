import { setImmediate as nextTurn } from 'node:timers/promises';
import { Command, CommanderError } from 'commander';
import { InputError } from '../base/errors.ts';
import { suiteVersion } from '../base/suite-version.ts';
import { addAdvise } from './commands/advise.ts';
import { addBisect } from './commands/bisect.ts';
import { addCertify } from './commands/certify.ts';
import { addClean } from './commands/clean.ts';
import { addCluster } from './commands/cluster.ts';
import { addCompare } from './commands/compare.ts';
import { addDoctor } from './commands/doctor.ts';
import { addExplain } from './commands/explain.ts';
import { addImages } from './commands/images.ts';
import { addList } from './commands/list.ts';
import { addMatrix } from './commands/matrix.ts';
import { addMerge } from './commands/merge.ts';
import { addNew } from './commands/new.ts';
import { addProve } from './commands/prove.ts';
import { addRun } from './commands/run.ts';
import { addScan } from './commands/scan.ts';
import { addVerify } from './commands/verify.ts';
import { catchCrashes, complain } from './crashes.ts';
import { interruption } from './interruption.ts';

// prettier-ignore
const commands = [
  addRun, addList, addExplain, addAdvise, addScan, addDoctor, addCluster, addClean, addImages, addNew,
  addProve, addMatrix, addBisect, addCompare, addMerge, addCertify, addVerify,
];

export async function main(argv: string[]): Promise<never> {
  catchCrashes();
  const program = new Command('relapse')
    .description('Does this cluster have any of these bugs? Conformance checks made from real bug reports.')
    .version(suiteVersion)
    .addHelpText('after', '\nExample:\n  relapse run selinux')
    .exitOverride();
  for (const add of commands) add(program);
  try {
    await program.parseAsync(argv);
  } catch (error) {
    process.exitCode = report(error);
  }
  // Node tells of an unhandled rejection only once the current turn is over.
  await nextTurn();
  // Idle connections and timers must not keep the command alive, but a slow pipe must get all of the output.
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
  if (interruption.lostOutput) process.exitCode ||= 3;
  process.exit(interruption.exitCode ?? process.exitCode);
}

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (interruption.exitCode !== undefined && error instanceof Error && error.name === 'AbortError')
    return interruption.exitCode;
  complain(error);
  return error instanceof InputError ? 2 : 3;
}
