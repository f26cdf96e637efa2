import { execa } from 'execa';
import { expect, test } from 'vitest';
import { cwd, serve, shapes } from '../../harness/kube/testing/kubeconfigs.ts';

test.each(shapes)('kubectl agrees on %s', async (_name, files, headers) => {
  const server = await serve(files);
  await execa`kubectl --cache-dir ${cwd}/cache --context site get --raw /api`;
  expect(server.requests.at(-1)).toMatchObject({ path: '/api', headers });
});
