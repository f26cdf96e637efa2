// Starts the nodes' containers with testcontainers. It is a process of its own because the library reads its engine from
// the environment, once.
import { GenericContainer, Wait } from 'testcontainers';
import { requireOurEngine } from '../engine/our-engine.js';

const { image, network, labels, names } = JSON.parse(process.argv[2]);

await requireOurEngine();

/** What kind gives a node, so that systemd and containerd run in it. */
class Node extends GenericContainer {
  constructor(name) {
    super(image);
    this.withName(name)
      .withHostname(name)
      .withLabels(labels)
      .withNetworkMode(network)
      .withPrivilegedMode()
      .withEnvironment({ container: 'kube-relapse' })
      .withTmpFs({ '/tmp': 'rw,exec', '/run': 'rw,exec' })
      .withWaitStrategy(Wait.forLogMessage(/Reached target .*Multi-User System/));
    // Overlays cannot stack on the container's own, and systemd logs only to a terminal.
    Object.assign(this.createOpts, { Volumes: { '/var': {} }, Tty: true });
    this.hostConfig.CgroupnsMode = 'private';
  }
}

await Promise.all(names.map((name) => new Node(name).start()));
process.exit(0);
