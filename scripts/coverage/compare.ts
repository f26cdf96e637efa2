import semver from 'semver';
import { InputError } from '../../harness/base/errors.ts';
import { isCalled, isOfKubernetes, type Bug } from '../../harness/bugs/bugs.ts';
import type { Coverage } from '../../harness/bugs/coverage.ts';
import { minorOf } from '../../harness/bugs/minors.ts';
import { readChangelog, type Fix } from './changelog.ts';

/** A patch's notes may cite the pull request on the main branch, so a record that has that must have the patch too. */
function holds(bug: Bug, { name, release }: Fix): boolean {
  return !!bug.aliases?.includes(name) || (isCalled(bug, name) && bug.fixedIn.some((fix) => fix.release === release));
}

/** `changelogs` has each file's text by its name. `passedOver` names the entries that fix none of the components. */
export function compareWithRecords(
  changelogs: Record<string, string>,
  bugs: Bug[],
  passedOver: string[],
): Omit<Coverage, 'date'> & { unrecorded: Fix[] } {
  const read = Object.entries(changelogs).map(([file, markdown]) => {
    if (!/^\uFEFF?# v\d+\.\d+\.\d+/m.test(markdown)) {
      throw new InputError(`"${file}" has no heading such as "# v1.34.3", so it is not a changelog of Kubernetes.`);
    }
    return readChangelog(markdown);
  });
  const fixes = read.flatMap((one) => one.fixes).filter(({ name }) => !passedOver.includes(name));
  const records = bugs.filter(isOfKubernetes);
  const unrecorded = fixes.filter((fix) => !records.some((bug) => holds(bug, fix)));
  const releases = semver.sort(read.flatMap((one) => one.releases));
  return {
    fixes: fixes.length,
    recorded: fixes.length - unrecorded.length,
    newest: Object.fromEntries(releases.map((release) => [minorOf(release), release])),
    unrecorded,
  };
}
