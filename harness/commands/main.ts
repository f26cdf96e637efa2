import { setImmediate as nextTurn } from 'node:timers/promises';
import { Command, CommanderError } from 'commander';
import { InputError } from '../base/errors.ts';
import { suiteVersion } from '../base/suite-version.ts';
import { safeForLog } from '../report/untrusted.ts';
import { catchCrashes, complain } from './crashes.ts';
import { guardConsole } from './guarded-console.ts';
import { interruption } from './interruption.ts';

/** Only the one that is named gets loaded, which takes half the time. */
const commands: Record<string, () => Promise<(program: Command) => void>> = {
  run: async () => (await import('./run/command.ts')).addRun,
  list: async () => (await import('./list/command.ts')).addList,
  explain: async () => (await import('./explain/command.ts')).addExplain,
  advise: async () => (await import('./advise/command.ts')).addAdvise,
  scan: async () => (await import('./scan/command.ts')).addScan,
  doctor: async () => (await import('./doctor/command.ts')).addDoctor,
  cluster: async () => (await import('./cluster/command.ts')).addCluster,
  clean: async () => (await import('./clean/command.ts')).addClean,
  images: async () => (await import('./images/command.ts')).addImages,
  new: async () => (await import('./new/command.ts')).addNew,
  prove: async () => (await import('./prove/command.ts')).addProve,
  matrix: async () => (await import('./matrix/command.ts')).addMatrix,
  bisect: async () => (await import('./bisect/command.ts')).addBisect,
  compare: async () => (await import('./compare/command.ts')).addCompare,
  merge: async () => (await import('./merge/command.ts')).addMerge,
  certify: async () => (await import('./certify/command.ts')).addCertify,
  verify: async () => (await import('./verify/command.ts')).addVerify,
  sonobuoy: async () => (await import('./sonobuoy/command.ts')).addSonobuoy,
};

export async function main(argv: string[]): Promise<never> {
  catchCrashes();
  const unguard = guardConsole(argv.includes('--json'));
  const program = new Command('relapse')
    .description('Does this cluster have any of these bugs? Conformance checks made from real bug reports.')
    .version(suiteVersion)
    .addHelpText('after', '\nExample:\n  relapse run selinux')
    .configureOutput({ outputError: (text, write) => write(safeForLog(text)) })
    .exitOverride();
  try {
    const named = Object.entries(commands).filter(([name]) => name === argv[2]);
    for (const [, load] of named.length > 0 ? named : Object.entries(commands)) (await load())(program);
    await program.parseAsync(argv);
  } catch (error) {
    process.exitCode = report(error);
  }
  // Node tells of an unhandled rejection only once the current turn is over.
  await nextTurn();
  // Idle connections and timers must not keep the command alive, but a slow pipe must get all of the output.
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
  unguard();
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
