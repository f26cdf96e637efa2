import { check, ConfigMap, eventually, expect, gone, ownerReference, stays, stubWebhook } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { holdRequests } from '../slow-admission.ts';

const slowDeletions = {
  rules: [{ apiGroups: [''], apiVersions: ['v1'], resources: ['configmaps'], operations: ['DELETE'] }],
  objectSelector: { matchLabels: { deletion: 'slow' } },
};
/** No longer, since before 1.32 a collector that finds a new kind does nothing until all its requests are answered. */
const heldSeconds = 8;

export default check(
  {
    id: 'garbage-collection/adopted-dependent-is-kept',
    rule: "An object that gets a new owner while the collector's request to delete it is under way is not deleted.",
    reports: [kubernetesIssue(114603)],
    seconds: 16,
    needs: [stubWebhook],
    knownBugs: [{ bug: 'kubernetes#114603', breaks: 'the dependent is kept' }],
  },
  async (scene) => {
    const { given, verify, create, controls } = scene;
    const calls = await holdRequests(scene, heldSeconds, slowDeletions);
    const [oldOwner, newOwner] = [await create(ConfigMap, 'old-owner'), await create(ConfigMap, 'new-owner')];
    const dependent = await create(ConfigMap, 'dependent', {
      metadata: { ownerReferences: [ownerReference(oldOwner)] },
    });
    await oldOwner.delete();
    await given('the collector asks to delete the dependent', () =>
      eventually(calls, expect.arrayContaining(['received DELETE dependent'])),
    );

    await given('a new owner adopts it first', () =>
      dependent.patch({ metadata: { ownerReferences: [ownerReference(newOwner)], labels: { deletion: null } } }),
    );

    await given('the request is let through', () =>
      eventually(calls, expect.arrayContaining(['answered DELETE dependent'])),
    );
    await verify(
      'the dependent is kept',
      () =>
        stays(dependent, { metadata: { name: dependent.name } }, { during: 4000, control: controls.garbageCollector }),
      { signature: () => dependent.is(gone) && !newOwner.is(gone) },
    );
  },
);
