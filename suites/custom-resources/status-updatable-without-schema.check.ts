import { check, expect, mayCrash, type CustomObject } from 'kube-relapse';
import { fateOf } from '../answers.ts';
import { kubernetesPull } from '../reports.ts';
import { things } from './schemas.ts';
import { storeKind } from './stored-kinds.ts';

const judgement = 'the status can be changed';

export default check(
  {
    id: 'custom-resources/status-updatable-without-schema',
    rule: 'The status of a custom resource can be changed even if its CRD is so old that it has no schema.',
    reports: [kubernetesPull(133721)],
    seconds: 3,
    needs: [mayCrash],
    knownBugs: [{ bug: 'kubernetes#133721', breaks: judgement }],
  },
  async (scene) => {
    const { given, verify, send, cluster, namespace } = scene;
    const { kind } = await given('the old kind is served', () => storeKind(scene, things));
    const thing = { kind, namespace, name: 'thing' };
    const report = (stage: string): Promise<CustomObject> =>
      cluster.client.patch({ ...thing, subresource: 'status' }, { status: { stage } });
    // The server compares a status with the old one only if there is an old one.
    await given('an object has its first status', async () => {
      await send({ ...kind, metadata: { name: thing.name } });
      expect((await report('first')).status).toEqual({ stage: 'first' });
    });

    const { outcome, message, reply } = await fateOf(
      scene,
      () => report('second'),
      () => cluster.client.get(thing),
    );

    await verify(
      judgement,
      () => expect(message ?? reply?.status, "the server's answer").toEqual({ stage: 'second' }),
      {
        signature: () => outcome === 'dropped',
      },
    );
    await cluster.client.delete(thing);
  },
);
