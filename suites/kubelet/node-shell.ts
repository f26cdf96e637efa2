import { kubeletRestart, need, Unmet, type Need, type RestartableKubelet } from 'kube-relapse';

/** For looking only, so it takes no turn of its own. */
export const nodeShell: Need<Pick<RestartableKubelet, 'node' | 'run'>> = need({
  name: 'a shell on a node',
  async find(cluster) {
    if (cluster.run.target.engine) return cluster.find(kubeletRestart);
    throw new Unmet(
      'it runs a command on a node, which the suite does only on a cluster that it started',
      "Run it on the suite's own kind cluster.",
    );
  },
});
