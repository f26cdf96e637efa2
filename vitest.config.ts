// `npx vitest -t ID` runs checks on the cluster that `relapse cluster up` keeps. The tests have tests/vitest.config.ts.
import { mergeConfig } from 'vitest/config';
import worker from './harness/worker/vitest.config.js';

export default mergeConfig(worker, { test: { globalSetup: ['harness/runner/standalone.ts'], reporters: ['verbose'] } });
