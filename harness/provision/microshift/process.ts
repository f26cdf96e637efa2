// MicroShift's one process, in which a panic of any controller ends the API server too.
import type { KubeClient } from '../../kube/client.ts';
import type { ClusterAccess } from '../../kube/connection.ts';
import { isStatus } from '../../kube/errors.ts';
import type { Address } from '../../kube/objects.ts';
import type { Engine } from '../engine/engine.ts';
import { causeIn } from '../failed-start.ts';
import { runOnNode } from '../kind/node-programs.ts';
import { untilNothingIsMissing, untilReady } from '../readiness.ts';
import { removeAddOns } from './start.ts';

export class MicroShiftProcess {
  constructor(
    private readonly engine: Engine,
    private readonly node: string,
  ) {}

  /** Whether it runs now, and for so many seconds more. */
  async lasts(seconds: number): Promise<boolean> {
    const whileItRuns = 'while systemctl is-active --quiet microshift; do sleep 0.1; done';
    return (await this.shell(`timeout ${seconds} sh -c '${whileItRuns}' || echo running`)).includes('running');
  }

  /** The first line of its panic, or else whatever it last complained of. */
  async lastWords(sinceMs: number): Promise<string> {
    const since = Math.floor(sinceMs / 1000);
    const log = await this.shell(
      `journalctl --sync; journalctl --identifier microshift --since @${since} --lines 1000 --output cat`,
    );
    return /^panic: .*/m.exec(log)?.[0] ?? causeIn(log);
  }

  /**
   * Starts it again without the object that ended it. The API server answers a second or two before the controllers
   * start, and the object is deleted then. If that moment is missed, it ends again and is started again.
   */
  async restartWithout(cause: Address, client: KubeClient, access: ClusterAccess): Promise<void> {
    // A cluster that is kept has to come back, whatever becomes of the check.
    const { signal } = new AbortController();
    let [isActive, isGone] = [false, false];
    const untilBack = (step: () => Promise<void>): Promise<void> =>
      untilNothingIsMissing(signal, async () => {
        await step();
        return isActive && isGone ? undefined : `MicroShift has not come back without ${cause.name}`;
      });
    // Side by side, since a command in the node may take as long as that moment lasts.
    await Promise.all([
      untilBack(async () => {
        const state = await this.shell('systemctl start --no-block microshift; systemctl is-active microshift || true');
        isActive = state.trim() === 'active';
      }),
      untilBack(async () => {
        isGone = await client.delete(cause).then(
          () => false,
          (error: unknown) => isStatus(error, 404),
        );
      }),
    ]);
    await removeAddOns(client);
    await untilReady(access, 2, signal);
  }

  private shell(line: string): Promise<string> {
    return runOnNode(this.engine, this.node, ['sh', '-c', line]);
  }
}
