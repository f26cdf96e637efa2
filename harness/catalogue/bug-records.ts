import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { closest } from 'fastest-levenshtein';
import { z } from 'zod';
import type { Check, KnownBug } from '../author/check.ts';
import { readValidated } from '../base/documents.ts';
import { InputError } from '../base/errors.ts';
import { packagePath } from '../base/locations.ts';
import { readVersionedJson } from '../base/versioned-json.ts';
import { affects, bugSchema, rangeOf, type Bug } from '../results/bugs.ts';
import { measurementsSchema, releasesWhere, type Measurements } from '../results/measurements.ts';
import { kubernetesComponents } from '../results/releases.ts';
import { remembered } from './remembered.ts';

/** What was typed about bugs, and what was measured. */
export interface BugRecords {
  bugs: Bug[];
  measurements: Measurements;
}

const fileSchema = z.strictObject({ bugs: z.array(bugSchema).default([]) });

export function filesNamed(name: string, folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => basename(path) === name);
  return paths.toSorted().map((path) => join(folder, path));
}

export async function readMeasurements(file: string): Promise<Measurements> {
  if (!existsSync(file)) return {};
  return (await readVersionedJson(file, { name: 'measurements', version: 1, schema: measurementsSchema })).releases;
}

async function recordsIn(folder: string): Promise<{ file: string; bugs: Bug[] }[]> {
  const files = filesNamed('bugs.yaml', folder);
  return Promise.all(files.map(async (file) => ({ file, ...(await readValidated(file, fileSchema)) })));
}

/** Every bugs.yaml in these folders of checks, and the measurements.json at the top of each. */
export async function readBugRecords(folders: string[]): Promise<BugRecords> {
  const records: BugRecords = { bugs: [], measurements: {} };
  const homes = new Map<string, string>();
  for (const folder of new Set(folders)) {
    const isBuiltIn = folder === packagePath('suites');
    for (const { file, bugs } of await (isBuiltIn ? remembered('bugs', () => recordsIn(folder)) : recordsIn(folder))) {
      for (const bug of bugs) {
        if (homes.has(bug.id))
          throw new InputError(`${file}: the bug "${bug.id}" is also in ${homes.get(bug.id)}. Keep one.`);
        homes.set(bug.id, file);
        records.bugs.push(bug);
      }
    }
    for (const [release, seen] of Object.entries(await readMeasurements(join(folder, 'measurements.json')))) {
      records.measurements[release] = { ...records.measurements[release], ...seen };
    }
  }
  return records;
}

/** Gives each of a check's pointers the component and the releases of its record. */
export function bugsOf(
  check: Check,
  file: string,
  { bugs, measurements }: BugRecords,
): { knownBugs: KnownBug[] | undefined; bugs: Bug[] } {
  const knownBugs = check.knownBugs?.map((known): KnownBug => {
    if (known.component) return known;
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
    const component = kubernetesComponents.find((name) => name === record.component);
    if (!component) {
      throw new InputError(
        `${file}: "${record.id}" is a bug of ${record.component}, whose release a run cannot tell. Cite it under reports instead.`,
      );
    }
    // A measurement never widens a record: a relapse that was measured must stay a failure.
    const measured = releasesWhere(measurements, record.id, 'present').filter((release) => affects(record, release));
    return { ...known, component, measured: measured.join(' || ') || undefined, read: rangeOf(record) };
  });
  const cited = bugs.filter(
    ({ id, report }) => check.reports.includes(report) || knownBugs?.some(({ bug }) => bug === id),
  );
  return { knownBugs, bugs: cited };
}
