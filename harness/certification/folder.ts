import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { EnvironmentError, InputError, messageOf } from '../base/errors.ts';
import { readVersionedJson } from '../base/versioned-json.ts';
import { checkOutputFolder } from '../output/output-folder.ts';
import { readResults, resultsFileName } from '../output/results-file.ts';
import { audit } from './audit.ts';
import { checkChecksums, listFolder, writeChecksums } from './checksums.ts';
import { certificationSchema, certificationSchemaVersion, certify, type Certification } from './rules.ts';

const certificationFileName = 'certification.json';

export const sealNames = [certificationFileName, 'SHA256SUMS'];

export interface Verification {
  /** One line for each thing wrong; empty when the folder is intact. */
  damage: string[];
  /** Worked out again from the results. A damaged folder has none, so that nobody can quote it. */
  certification?: Certification;
}

/** Refuses a folder with a file that we did not write. */
export async function requireNoStranger(folder: string): Promise<void> {
  const ours = await checkOutputFolder(folder);
  const { files, others } = existsSync(folder) ? await listFolder(folder) : { files: [], others: [] };
  const [stranger] = [...files.filter((file) => !ours.includes(file)), ...others];
  if (stranger) throw new InputError(`${folder} holds "${stranger}", which would be sealed in. Name an empty folder.`);
}

/** Call it last: whatever is written to the folder afterwards counts as damage. */
export async function sealFolder(folder: string, certification: Certification): Promise<void> {
  const file = join(folder, certificationFileName);
  try {
    // Removed first so that a link left under this name is replaced, not written through.
    await rm(file, { force: true });
    await writeFile(file, `${JSON.stringify(certification, null, 2)}\n`);
    await writeChecksums(folder);
  } catch (error) {
    throw new EnvironmentError(`Cannot seal "${folder}": ${messageOf(error)}`, { cause: error });
  }
}

/** Checks integrity, not origin: only a signature stops someone who rewrites the whole folder consistently. */
export async function verifyFolder(folder: string): Promise<Verification> {
  const { files, others } = await listFolder(folder).catch((error: unknown) => {
    throw new InputError(`Cannot verify "${folder}": ${messageOf(error)}`, { cause: error });
  });
  const damage = await checkChecksums(folder, { files, others });

  async function load<T>(name: string, read: (file: string) => Promise<T>): Promise<T | undefined> {
    try {
      if (files.includes(name)) return await read(join(folder, name));
      if (!others.includes(name)) damage.push(`"${name}" is missing`);
    } catch (error) {
      damage.push(messageOf(error));
    }
    return undefined;
  }

  const results = await load(resultsFileName, readResults);
  const stored = await load(certificationFileName, readCertification);
  if (results && stored) damage.push(...audit(results, stored));
  if (!results || !stored || damage.length > 0) return { damage: [...new Set(damage)] };
  return { damage, certification: certify(results, stored.declaration, stored.schemaVersion) };
}

function readCertification(file: string): Promise<Certification> {
  return readVersionedJson(file, {
    name: 'a certification',
    version: certificationSchemaVersion,
    schema: certificationSchema,
  });
}
