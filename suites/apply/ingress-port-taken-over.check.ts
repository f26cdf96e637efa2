import { check, expect, Ingress } from 'kube-relapse';
import { answerTo } from '../answers.ts';
import { kubernetesIssue } from '../reports.ts';

export default check(
  {
    id: 'apply/ingress-port-taken-over',
    rule: "A forced apply can replace the port number of an Ingress's backend, which another manager owns, with a port name.",
    reports: [kubernetesIssue(125869)],
    seconds: 1,
    knownBugs: [{ bug: 'kubernetes#125869', breaks: 'the backend has only the name' }],
  },
  async (scene) => {
    const { given, verify, send, manifest } = scene;
    const apply = (fieldManager: string, port: { number?: number; name?: string }): Promise<Ingress> =>
      send(manifest(Ingress, 'web', { spec: { defaultBackend: { service: { port } } } }), {
        apply: true,
        fieldManager,
      });
    await given('a person applies a port number', () => apply('person', { number: 8443 }));

    const { message, reply } = await answerTo(scene, "an operator's port name", () =>
      apply('operator', { name: 'https' }),
    );

    const outcome = message ?? reply?.spec?.defaultBackend?.service?.port;
    await verify('the backend has only the name', () => expect(outcome).toEqual({ name: 'https' }), {
      signature: () => message?.includes('cannot set both port name & port number') === true,
    });
  },
);
