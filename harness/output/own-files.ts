// A folder lists the files that we wrote in it. Nothing else there is ever removed or overwritten.
import {
  appendFileSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { EnvironmentError, messageOf } from '../base/errors.ts';

/** Not a hidden name, since CI systems leave those out of artifacts, and a certification would then lack a file. */
export const listName = 'relapse-files.txt';

const heading = '# kube-relapse wrote these files, and a later run replaces them. It leaves all others alone.';

/** Paths relative to the folder; undefined if it has no list of ours. */
export function listedFiles(folder: string): string[] | undefined {
  if (!isTaken(folder, listName)) return undefined;
  const [first, ...lines] = readFileSync(join(folder, listName), 'utf8').split(/\r?\n/);
  // A full disk can leave the list empty.
  if (first !== heading && (first !== '' || lines.length > 0)) return undefined;
  return [...new Set(lines.filter(isInside))];
}

/** The folder may have come from another machine, so its list is not trusted to stay within it. */
function isInside(path: string): boolean {
  return path.split(/[/\\]/).every((part) => !['', '.', '..'].includes(part));
}

export function isTaken(folder: string, path: string): boolean {
  try {
    lstatSync(join(folder, path));
    return true;
  } catch {
    return false;
  }
}

/** Call it before writing, so that a run which is killed half-way leaves no file unlisted. */
export function claim(folder: string, paths: string[]): void {
  writing(join(folder, listName), (file) => {
    mkdirSync(folder, { recursive: true });
    const isNew = !lstatSync(file, { throwIfNoEntry: false })?.size;
    if (!isNew && !listedFiles(folder)) throw new Error('a file that is not ours has this name');
    appendFileSync(file, [...(isNew ? [heading] : []), ...paths, ''].join('\n'));
  });
}

/** Where somebody else's file has the name, ours gets a number: events.2.txt. */
export function writeOwn(folder: string, wanted: string, content: string | Buffer): void {
  const { dir, name, ext } = posix.parse(wanted);
  let path = wanted;
  for (let number = 2; isTaken(folder, path) && !listedFiles(folder)?.includes(path); number += 1) {
    path = posix.join(dir, `${name}.${number}${ext}`);
  }
  if (!isTaken(folder, path)) claim(folder, [path]);
  writeWhole(join(folder, path), content);
}

/** Atomic, so that a kill or a full disk leaves the last whole file. */
export function writeWhole(file: string, content: string | Buffer): void {
  writing(file, () => {
    const draft = `${file}.${process.pid}.tmp`;
    mkdirSync(dirname(file), { recursive: true });
    try {
      writeFileSync(draft, content);
      renameSync(draft, file);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}

/** Removes files of ours, and the folders that this empties. The list then holds only `remaining`. */
export function removeOwn(folder: string, paths: string[], remaining: string[]): void {
  for (const path of paths.filter((one) => isTaken(folder, one))) {
    writing(join(folder, path), (file) => {
      if (!lstatSync(file).isDirectory()) rmSync(file);
    });
    try {
      for (let parent = dirname(path); parent !== '.'; parent = dirname(parent)) rmdirSync(join(folder, parent));
    } catch {
      // It holds something else.
    }
  }
  writeWhole(join(folder, listName), [heading, ...remaining, ''].join('\n'));
}

function writing(file: string, work: (file: string) => void): void {
  try {
    work(file);
  } catch (error) {
    throw cannotWrite(file, error);
  }
}

export function cannotWrite(path: string, cause: unknown): EnvironmentError {
  const remedy = 'Make room there, or choose an --out that can be written to.';
  return new EnvironmentError(`Cannot write to "${path}": ${messageOf(cause)}. ${remedy}`, { cause });
}
