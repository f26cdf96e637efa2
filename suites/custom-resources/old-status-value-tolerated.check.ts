import { attempt, check, eventually, expect } from 'kube-relapse';
import { answerTo } from '../answers.ts';
import { defineKind } from '../custom-kinds.ts';
import { kubernetesIssue } from '../reports.ts';
import { ratcheting } from './schema-features.ts';
import { schemaPointer, things } from './schemas.ts';

const tooLong = /region: Too long/;
const shorten = (part: string): object => ({ op: 'add', path: `${schemaPointer(part, 'region')}/maxLength`, value: 2 });

export default check(
  {
    id: 'custom-resources/old-status-value-tolerated',
    rule: 'An unchanged status value that a tighter schema forbids does not block other writes to the status.',
    reports: [kubernetesIssue(129503)],
    seconds: 5,
    needs: [ratcheting],
    knownBugs: [{ bug: 'kubernetes#129503', breaks: 'another status field can be written' }],
  },
  async (scene) => {
    const { given, verify, send, read } = scene;
    const { crd, object } = await defineKind(scene, things);
    // With a manager for each field, a write leaves the other field as it is.
    const write = (part: 'spec' | 'status', field: string, value: string, dryRun = false): Promise<unknown> =>
      send(object('thing', { [part]: { [field]: value } }), {
        apply: true,
        fieldManager: field,
        subresource: part === 'status' ? part : undefined,
        dryRun,
      });
    await given('the spec has a long region', () => write('spec', 'region', 'north'));
    await given('so has the status', () => write('status', 'region', 'north'));
    await crd.patch([shorten('spec'), shorten('status')], { type: 'json' });
    const newRegion = read('a new long region', () => attempt(() => write('status', 'region', 'south', true)));
    await given('the tighter schema is in force', () =>
      eventually(newRegion, { message: expect.stringMatching(tooLong) }),
    );
    await given('another field of the spec can be written', () => write('spec', 'note', 'hello'));

    const answer = await answerTo(scene, 'a status write', () => write('status', 'note', 'hello'));

    await verify('another status field can be written', () => expect(answer).toEqual({ outcome: 'accepted' }), {
      signature: () => tooLong.test(answer.message ?? ''),
    });
  },
);
