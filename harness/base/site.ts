import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { packagePath } from './locations.ts';

const harnessFolder = packagePath('harness', '/');

/** Where in a check's own source the running code was called from. Cheap to make, as it is seldom read. */
export class Site {
  readonly #trace: Error;

  /** With an error, where that was thrown. */
  constructor(trace: Error = new Error()) {
    this.#trace = trace;
  }

  toString(): string {
    return this.find() ?? 'in the check';
  }

  /** "at FILE:LINE". */
  find(): string | undefined {
    for (const [, path = '', line] of (this.#trace.stack ?? '').matchAll(
      /^ +at (?:async )?(?:.*? \()?(.+):(\d+):\d+\)?$/gm,
    )) {
      const file = path.startsWith('file:') ? fileURLToPath(path) : path;
      if (isAuthors(file)) return `at ${relative('.', file)}:${line}`;
    }
    return undefined;
  }
}

function isAuthors(file: string): boolean {
  if (!isAbsolute(file) || /\/node_modules\/(?!kube-relapse\/)/.test(file)) return false;
  return !file.startsWith(harnessFolder) || /\.(test|check)\.ts$/.test(file);
}

/** "at FILE:LINE" of the first of these texts that the file holds. */
export function siteOfText(file: string, texts: string[]): string {
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  const index = texts.map((text) => lines.findIndex((line) => line.includes(text))).find((found) => found >= 0) ?? 0;
  return `at ${relative('.', file)}:${index + 1}`;
}
