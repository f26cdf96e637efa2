// Lists the fixes in Kubernetes' changelogs that have no record, and exits 1 if there are any.
import { readFileSync, writeFileSync } from 'node:fs';
import { program } from 'commander';
import { z } from 'zod';
import { readValidated } from '../harness/base/documents.ts';
import { packagePath } from '../harness/base/locations.ts';
import { readBugRecords } from '../harness/catalogue/bug-records.ts';
import { coverageFile, readCoverage } from '../harness/catalogue/coverage.ts';
import { compareWithRecords } from './coverage/compare.ts';

program
  .name('npm run coverage --')
  .argument('<changelog...>', "files such as Kubernetes' CHANGELOG/CHANGELOG-1.34.md")
  .option('--write', 'store the count and the newest releases, which advise prints')
  .parse();

const passedOverFile = 'scripts/coverage/passed-over.yaml';
const passedOver = await readValidated(packagePath(passedOverFile), z.record(z.string(), z.array(z.int())));
const { unrecorded, ...coverage } = compareWithRecords(
  Object.fromEntries(program.args.map((file) => [file, readFileSync(file, 'utf8')])),
  (await readBugRecords([packagePath('suites')])).bugs,
  Object.values(passedOver).flatMap((numbers) => numbers.map((number) => `kubernetes#${number}`)),
);

console.log(
  `${coverage.recorded} of ${coverage.fixes} fixes have a record, up to ${Object.values(coverage.newest).join(', ')}.`,
);
for (const { release, name, text } of unrecorded) console.log(`- ${release} ${name}: ${text}`);
if (unrecorded.length > 0) {
  console.log(`Add each to a record's fixedIn, or to ${passedOverFile} if it fixes no part of a running cluster.`);
  process.exitCode = 1;
}

if (program.opts<{ write?: true }>().write) {
  const left = Object.keys((await readCoverage()).newest).filter((minor) => !coverage.newest[minor]);
  if (left.length > 0) program.error(`Nothing was stored: --write needs the changelogs of ${left.join(', ')} too.`);
  const date = new Date().toISOString().slice(0, 'YYYY-MM-DD'.length);
  writeFileSync(coverageFile, `${JSON.stringify({ schemaVersion: 1, date, ...coverage }, null, 2)}\n`);
}
