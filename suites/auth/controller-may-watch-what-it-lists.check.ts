import { check, expect, need, SubjectAccessReview, Unmet, type Cluster } from 'kube-relapse';
import { kubernetesPull } from '../reports.ts';

async function controllerMay({ client }: Cluster, verb: string): Promise<boolean> {
  const user = 'system:serviceaccount:kube-system:endpointslice-controller';
  const resourceAttributes = { verb, group: 'discovery.k8s.io', resource: 'endpointslices' };
  const review: SubjectAccessReview = { ...SubjectAccessReview, metadata: {}, spec: { user, resourceAttributes } };
  return (await client.create(review)).status?.allowed === true;
}

const controllerRoles = need({
  name: "the built-in controllers' roles",
  permissions: [{ verb: 'create', group: 'authorization.k8s.io', resource: 'subjectaccessreviews' }],
  async find(cluster) {
    if (!(await controllerMay(cluster, 'list')))
      throw new Unmet("the EndpointSlice controller's account may not list slices", 'Use a cluster with RBAC.');
  },
});

export default check(
  {
    id: 'auth/controller-may-watch-what-it-lists',
    rule: 'The EndpointSlice controller may watch the slices that it may list, as a streaming list requires.',
    reports: [kubernetesPull(130405)],
    seconds: 1,
    needs: [controllerRoles],
    knownBugs: [{ bug: 'kubernetes#130405', breaks: 'it may watch them' }],
  },
  async ({ verify, cluster }) => {
    const mayWatch = await controllerMay(cluster, 'watch');

    await verify('it may watch them', () => expect({ mayWatch }).toEqual({ mayWatch: true }), {
      signature: () => !mayWatch,
    });
  },
);
