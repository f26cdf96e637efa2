// Lets `npm start` and `npm test` be the first command typed in a fresh clone.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (!existsSync('node_modules/.package-lock.json') || !existsSync('dist/harness')) {
  console.log('Installing the npm dependencies (npm ci)');
  execSync('npm ci --include=dev', { stdio: 'inherit' });
}
