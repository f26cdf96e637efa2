import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { closest } from 'fastest-levenshtein';
import { z } from 'zod';
import { readValidated } from '../base/documents.ts';
import { InputError } from '../base/errors.ts';
import { isBuiltInCheck, packagePath } from '../base/locations.ts';
import { readVersionedJson } from '../base/versioned-json.ts';
import { bugSchema, lists, type Bug } from '../bugs/bugs.ts';
import { measurementsSchema, releasesWhere, type Measurements } from '../bugs/measurements.ts';
import { checkedComponents } from '../bugs/releases.ts';
import type { Check, LoadedBug } from '../check/check.ts';
import { remembered } from './cache.ts';
import { filesIn, recordsName } from './unloaded.ts';

/** What was typed about bugs, and what was measured. */
export interface BugRecords {
  bugs: Bug[];
  measurements: Measurements;
  /** The built-in records in whose place `bugs` has the user's own. */
  replaced?: Bug[];
}

const fileSchema = z.strictObject({ bugs: z.array(bugSchema).default([]) });

export async function readMeasurements(file: string): Promise<Measurements> {
  if (!existsSync(file)) return {};
  return (await readVersionedJson(file, { name: 'measurements', version: 1, schema: measurementsSchema })).releases;
}

async function recordsIn(folder: string): Promise<{ file: string; bugs: Bug[] }[]> {
  const files = filesIn(folder).filter((file) => recordsName.test(basename(file)));
  return Promise.all(files.map(async (file) => ({ file, ...(await readValidated(file, fileSchema)) })));
}

/** Every bugs.yaml in these folders of checks, and the measurements.json at the top of each. */
export async function readBugRecords(folders: string[]): Promise<BugRecords> {
  const builtIn: Bug[] = [];
  const own: Bug[] = [];
  const measurements: Measurements = {};
  const homes = new Map<Bug, string>();
  for (const folder of new Set(folders)) {
    const isBuiltIn = folder === packagePath('suites');
    const known = isBuiltIn ? builtIn : own;
    for (const { file, bugs } of await (isBuiltIn ? remembered('bugs', () => recordsIn(folder)) : recordsIn(folder))) {
      for (const bug of bugs) {
        const earlier = known.find(({ id }) => id === bug.id);
        if (earlier) throw new InputError(`${file}: the bug "${bug.id}" is also in ${homes.get(earlier)}. Keep one.`);
        homes.set(bug, file);
        known.push(bug);
      }
    }
    for (const [release, seen] of Object.entries(await readMeasurements(join(folder, 'measurements.json')))) {
      measurements[release] = { ...measurements[release], ...seen };
    }
  }
  // A later version of the package may catalogue a bug that the user has already written down.
  const replaced = builtIn.filter((bug) => own.some(({ id }) => id === bug.id));
  return { bugs: [...builtIn.filter((bug) => !replaced.includes(bug)), ...own], measurements, replaced };
}

/** Gives each of a check's known bugs its record. */
export function bugsOf(
  check: Check,
  file: string,
  { bugs: all, measurements, replaced = [] }: BugRecords,
): { knownBugs: LoadedBug[] | undefined; bugs: Bug[] } {
  // A user's record with wider releases would otherwise excuse a relapse that a built-in check found.
  const bugs = isBuiltInCheck(file) ? all.map((bug) => replaced.find(({ id }) => id === bug.id) ?? bug) : all;
  const knownBugs = check.knownBugs?.map((known): LoadedBug => {
    const record = bugs.find(({ id }) => id === known.bug);
    if (!record) {
      const guess =
        bugs.length > 0
          ? ` Did you mean "${closest(
              known.bug,
              bugs.map(({ id }) => id),
            )}"?`
          : '';
      throw new InputError(`${file}: knownBugs names "${known.bug}", which no bugs.yaml has.${guess}`);
    }
    if (!checkedComponents.some((name) => name === record.component)) {
      throw new InputError(
        `${file}: "${record.id}" is a bug of ${record.component}, whose release a run cannot tell. Cite it under reports instead.`,
      );
    }
    // A measurement never widens a record: a relapse that was measured must stay a failure.
    const measured = releasesWhere(measurements, record.id, 'present').filter((release) => lists(record, release));
    return { ...known, record, measured, measuredAbsent: releasesWhere(measurements, record.id, 'absent') };
  });
  const cited = bugs.filter(
    ({ id, report }) => check.reports.includes(report) || knownBugs?.some(({ bug }) => bug === id),
  );
  return { knownBugs, bugs: cited };
}
