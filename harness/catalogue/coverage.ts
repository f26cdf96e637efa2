import { packagePath } from '../base/locations.ts';
import { readVersionedJson } from '../base/versioned-json.ts';
import { coverageSchema, type Coverage } from '../bugs/coverage.ts';

export const coverageFile = packagePath('suites', 'coverage.json');

export async function readCoverage(): Promise<Coverage> {
  const format = { name: 'the coverage of the records', version: 1, schema: coverageSchema };
  const { date, fixes, recorded, newest } = await readVersionedJson(coverageFile, format);
  return { date, fixes, recorded, newest };
}
