import { check, eventually, expect, gone, kind, Pod, settles, timeouts } from 'kube-relapse';
import type { CustomObject, Watched } from 'kube-relapse';
import { referenceBug } from '../operators.ts';
import { bugzilla } from '../reports.ts';
import { complianceOperator, operatorsNamespace } from './operator.ts';

const ComplianceScan = kind('compliance.openshift.io/v1alpha1', 'ComplianceScan');
const judgement = 'its pod goes';

export default check(
  {
    id: 'compliance/deleted-debug-scan-leaves-no-pod',
    rule: 'Deleting a ComplianceScan removes the pod that it kept for debugging.',
    reports: [bugzilla(2092913)],
    seconds: 8,
    subject: 'operator',
    needs: [complianceOperator],
    faults: [
      referenceBug('keeps-debug-pods', {
        name: "the operator keeps a debug scan's pods",
        breaks: judgement,
        shows: /aggregator-pod-/,
      }),
    ],
  },
  async (scene) => {
    const { given, verify, manifest, uniqueName, shortcut } = scene;
    const place = await operatorsNamespace(scene);
    const finishedScan = async (): Promise<Watched<CustomObject>> => {
      const scan = await place.create(manifest(ComplianceScan, 'scan', { metadata: { name: uniqueName('debug') } }));
      await eventually(scan, { metadata: { finalizers: expect.any(Array) }, status: { phase: 'DONE' } });
      return scan;
    };
    const scan = await given('a scan with debug on is done', finishedScan);
    shortcut(
      "The scan selects no node. Its aggregator's pod is made by hand, under the name that the operator gives it.",
    );
    const kept = manifest(Pod, 'aggregator', { metadata: { name: `aggregator-pod-${scan.name}` } });
    // Fitted as for the check's own namespace, since the operator's may be as strict.
    const pod = await given('it has kept a pod', async () => place.create(await scene.place.fitted(kept)));

    await scan.delete();

    await verify(judgement, () => settles(pod, gone, { within: timeouts.operator, control: finishedScan }));
  },
);
