// `npx vitest -t ID` runs checks on the cluster that `relapse cluster up` keeps. The tests have tests/vitest.config.ts.
import { mergeConfig } from 'vitest/config';
import worker from './harness/run/vitest.config.js';

export default mergeConfig(worker, { test: { globalSetup: ['harness/run/standalone.ts'], reporters: ['verbose'] } });
