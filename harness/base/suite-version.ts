import { readFileSync } from 'node:fs';
import { packagePath } from './locations.ts';

export const suiteVersion = (JSON.parse(readFileSync(packagePath('package.json'), 'utf8')) as { version: string })
  .version;
