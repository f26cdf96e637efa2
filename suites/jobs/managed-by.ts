import { attempt, controlManifest, Job, need, Unmet } from 'kube-relapse';

/** The Job controller leaves such a Job alone, so its status stays as a check writes it. */
export const jobsManagedElsewhere = need({
  name: "a Job's managedBy field",
  kinds: [Job],
  async find(cluster) {
    const probe = await controlManifest(cluster, Job, { spec: { managedBy: 'example.com/by-hand' } });
    const { reply, message } = await attempt(() => cluster.shared.send(probe, { dryRun: true }));
    if (reply?.spec?.managedBy) return;
    throw new Unmet(
      `the server does not keep a Job's managedBy${message ? `: ${message}` : ''}`,
      'Use Kubernetes 1.32 or later, or turn on the JobManagedBy gate.',
    );
  },
});
