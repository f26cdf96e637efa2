import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ownerReference } from '../../check/controls.ts';
import { eventually } from '../../judge/eventually.ts';
import { expect as judge } from '../../judge/expect.ts';
import { stays } from '../../judge/holds.ts';
import { ConfigMap, Pod } from '../../kube/kinds.ts';
import { condition } from '../../observe/states.ts';
import { bareMachine } from '../../provision/testing/machine.ts';
import { fakeRun, runId } from '../testing/fake-run.ts';

test('repeat.sh waits, looks up what the cluster named, keeps values whole and ends with what to look at', async () => {
  const { play, change, outFolder } = await fakeRun();
  const awkward = "$HOME `id` \\n it's";
  let chosen: string[] = [];
  const result = await play(async ({ given, verify, create, send, manifest }) => {
    const pod = await create(Pod, 'web', { metadata: { name: null, generateName: 'web-' } } as any);
    change(pod, { status: { conditions: [{ type: 'Ready', status: 'True' }] } });
    await given('it is ready', () => eventually(pod, condition('Ready')));
    chosen = [pod.name, pod.latest.metadata.uid, runId];
    await send(manifest(ConfigMap, 'settings'), { dryRun: true });
    const settings = await create(ConfigMap, 'settings', {
      metadata: { ownerReferences: [ownerReference(pod)] },
      data: { awkward },
    });
    await pod.patch({ metadata: { labels: { own: pod.name } } }, { dryRun: true });
    await verify('it is blue', async () => {
      await stays(settings, { data: { colour: 'red' } });
      judge(settings.latest.data.colour, 'the colour').toBe('blue');
    });
  });
  const file = join(outFolder, 'evidence', 'repeat.sh');
  const { stub } = bareMachine();
  stub('sleep', '');
  stub(
    'kubectl',
    'case $* in *sort-by*) echo pod/web-new ;; *metadata.uid*) echo new-uid ;; *"--filename -") echo "$*"; cat ;; *) echo "$*" ;; esac',
  );

  const printed = execFileSync('/bin/sh', [file], {
    encoding: 'utf8',
    env: { PATH: `${process.env.PATH}:/usr/bin:/bin` },
  });

  for (const value of chosen) expect(readFileSync(file, 'utf8')).not.toContain(value);
  expect(printed).toContain('"image":"docker.io/library/busybox');
  expect(printed).toContain('wait Pod/web-new --for=jsonpath={.status.conditions[?(@.type=="Ready")].status}=True');
  expect(printed).toContain('create --dry-run=server');
  expect(printed).toContain(
    'patch Pod web-new --type=merge --patch {"metadata":{"labels":{"own":"web-new"}}} --dry-run=server',
  );
  expect(printed).toContain('"name":"web-new","uid":"new-uid"');
  expect(printed).toContain(JSON.stringify(awkward));
  expect(printed).toMatch(
    /get ConfigMap\/settings --output=yaml\n.*the colour was "red", but should have been "blue"\n$/,
  );
  expect(result.evidenceFiles).toContain('repeat.sh');
  expect(readFileSync(join(outFolder, 'evidence', 'record.jsonl'), 'utf8')).toContain('"text":"dry run"');
});
