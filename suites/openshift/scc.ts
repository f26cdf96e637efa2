import {
  attempt,
  eventually,
  expect,
  fault,
  kind,
  Pod,
  state,
  type Attempt,
  type CheckMetadata,
  type Fault,
  type KubeObject,
  type Overrides,
  type Proving,
  type Scene,
  type Watched,
} from 'kube-relapse';
import { openShift } from './platform.ts';

export type Scc = KubeObject & {
  users?: string[];
  volumes?: string[] | null;
  seccompProfiles?: string[];
  allowPrivilegedContainer?: boolean;
  allowPrivilegeEscalation?: boolean;
  defaultAllowPrivilegeEscalation?: boolean;
};
export const Scc = kind<Scc>('security.openshift.io/v1', 'SecurityContextConstraints');

/** Pod Security allows everything here, so what is refused or filled in is the SCC's doing. */
export const underOwnScc = {
  fixtures: ['openshift/scc.yaml', 'openshift/pod.yaml'],
  needs: [openShift],
  podSecurity: 'privileged',
} satisfies Partial<CheckMetadata>;

const bySomeScc = 'unable to validate against any security context constraint';

/** An SCC for the check's own service account, named after its namespace. */
export function ownScc({ manifest, namespace }: Scene, overrides?: Overrides<Scc>): Scc {
  const scc = manifest(Scc, 'own', overrides);
  return { ...scc, metadata: { name: namespace }, users: [`system:serviceaccount:${namespace}:default`] };
}

/** A pod that only that SCC may admit. */
export function podUnderOwnScc({ manifest, namespace }: Scene, spec: Overrides<Pod>['spec'] = {}): Pod {
  return manifest(Pod, 'app', { metadata: { annotations: { 'openshift.io/required-scc': namespace } }, spec });
}

const sccInForce = 'an SCC of its own is in force';

/** Admission reads SCCs from a cache, so a dry run is what shows that it has this one. */
export function enforceOwnScc(scene: Scene, overrides?: Overrides<Scc>): Promise<Watched<Scc>> {
  return scene.given(sccInForce, async () => {
    const scc = await scene.place.create(ownScc(scene, overrides));
    await untilPlainPodIs(scene, 'admitted', (pod) => pod !== undefined);
    return scc;
  });
}

/** Changes the SCC behind the check's back. A read-only root comes with the change, to show when admission has it. */
export function changedScc(change: Partial<Scc>, proving: Proving): Fault {
  return fault({
    ...proving,
    after: sccInForce,
    async inject(scene) {
      const scc = await scene.place.watchClusterWide(Scc, scene.namespace);
      await scc.patch({ ...change, readOnlyRootFilesystem: true });
      await untilPlainPodIs(
        scene,
        'read-only',
        (pod) => !!pod?.spec?.containers[0]?.securityContext?.readOnlyRootFilesystem,
      );
    },
  });
}

async function untilPlainPodIs(scene: Scene, what: string, test: (admitted?: Pod) => boolean): Promise<void> {
  const dryRun = (): Promise<Pod> => scene.send(podUnderOwnScc(scene), { dryRun: true });
  const isSo = scene.read(`a plain pod is ${what}`, async () => test((await attempt(dryRun)).reply));
  await eventually(isSo, true);
}

/** Of several API servers, one may have yet to hear of an SCC that another already enforces. */
const knowsTheScc = state(
  'from a server that has the SCC',
  ({ message }: Attempt) => !/required SCC.*not found/.test(message ?? ''),
);

/** What admission says to a dry run of a pod. A refusal by the SCCs is an answer here, and not an outsider's doing. */
export function admissionOf({ given, read, send }: Scene, what: string, pod: Pod): ReturnType<typeof attempt<Pod>> {
  return given(`the server answers for ${what}`, async () => {
    const answers = read(`the answer for ${what}`, () => attempt(() => send(pod, { dryRun: true })));
    const answer = await eventually(answers, knowsTheScc);
    expect(answer.outcome).not.toBe('dropped');
    // Quoting a refusal is how a check tells the judge that it is about it.
    if (answer.message?.includes(bySomeScc)) expect(answer.message).toContain(bySomeScc);
    return answer;
  });
}
