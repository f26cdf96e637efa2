import { check, CustomResourceDefinition, eventually, mayCrash } from 'kube-relapse';
import { keepsRunning, verifyNoCrash } from '../crashes.ts';
import { kubernetesIssue } from '../reports.ts';
import { things } from './schemas.ts';
import { storeKind } from './stored-kinds.ts';

export default check(
  {
    id: 'custom-resources/rule-under-untyped-root-is-harmless',
    rule: 'Deleting a CRD that has a validation rule, and no type at the root of its schema, does not crash the API server.',
    reports: [kubernetesIssue(126133)],
    seconds: 5,
    needs: [mayCrash],
    knownBugs: [{ bug: 'kubernetes#126167', breaks: keepsRunning('kube-apiserver') }],
  },
  (scene) => {
    const { client } = scene.cluster;
    const crd = { kind: CustomResourceDefinition, name: '' };
    const isThere = scene.read('the CRD is there', async () => (await client.find(crd)) !== undefined);
    return verifyNoCrash(scene, 'kube-apiserver', {
      async provoke() {
        // Only a CRD that was written into etcd is taken out of it afterwards. Any other would crash every restart.
        crd.name = (await storeKind(scene, things)).name;
        await client.delete(crd);
      },
      dealtWith: () => eventually(isThere, false),
      panic: /nil pointer[^]*schema\/cel\.validator/,
    });
  },
);
