import { randomUUID } from 'node:crypto';
import { check, condition, Endpoints, eventually, mayCrash, Pod, Service } from 'kube-relapse';
import { keepsRunning, verifyNoCrash } from '../crashes.ts';
import { kubernetesPull } from '../reports.ts';
import { listsThePod } from './served-pod.ts';

const ip = '192.0.2.1';

export default check(
  {
    id: 'network/old-service-is-harmless',
    rule: 'A Service that was stored before there were IP families does not crash the controller manager.',
    reports: [kubernetesPull(138736)],
    seconds: 5,
    fixtures: ['network/served-pod.yaml'],
    kinds: [Endpoints],
    needs: [mayCrash],
    knownBugs: [{ bug: 'kubernetes#138736', breaks: keepsRunning('kube-controller-manager') }],
  },
  async (scene) => {
    const { given, create, manifest, watch, use, namespace, shortcut } = scene;
    shortcut('The Service is written straight into etcd, as an old release stored it, and its pod runs nowhere.');
    const pod = await create(Pod, 'web', { spec: { nodeName: 'absent' } });
    const status = { phase: 'Running', podIP: ip, podIPs: [{ ip }], ...condition('Ready').status };
    await given('a pod is ready', () => pod.patch({ status }, { subresource: 'status' }));
    const metadata = { namespace, uid: randomUUID(), creationTimestamp: pod.latest.metadata.creationTimestamp };
    const service = manifest(Service, 'web', { metadata });

    await verifyNoCrash(scene, 'kube-controller-manager', {
      // The server fills the families in for a list, but not for a watch.
      provoke: () => use(mayCrash).store(`/registry/services/specs/${namespace}/web`, service),
      dealtWith: () => eventually(watch(Endpoints, 'web'), listsThePod),
      panic: /index out of range \[0\] with length 0[^]*podToEndpointAddressForService/,
    });
  },
);
