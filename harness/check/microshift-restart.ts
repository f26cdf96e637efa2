import { Unmet } from '../judge/outcomes.ts';
import { currentStep } from '../judge/step-context.ts';
import { Node } from '../kube/kinds.ts';
import type { Address } from '../kube/objects.ts';
import { Engine } from '../provision/engine/engine.ts';
import { MicroShiftProcess } from '../provision/microshift/process.ts';
import { need, type Need } from './cluster.ts';

interface Provocation {
  /** The object that may end MicroShift, and would do so again at each start. */
  cause: Address;
  provoke: () => Promise<unknown>;
  /** Resolves once the controller has dealt with the provocation and lived. */
  dealtWith: () => Promise<unknown>;
}

interface RestartableMicroShift {
  /** Resolves to its last words if this ends it. By then it runs again, and the cause is deleted. */
  lastWordsAfter(provocation: Provocation): Promise<string | undefined>;
}

/** A controller with nothing else to do meets a new object within milliseconds. */
const secondsToDie = 2;

export const microShiftRestart: Need<RestartableMicroShift> = need({
  name: 'a MicroShift that may crash',
  openShiftOnly: true,
  alone: true,
  async find({ client, run: { target } }) {
    if (target.provider !== 'microshift' || !target.engine) {
      throw new Unmet(
        "it may crash one of OpenShift's controllers, which the suite risks only on a MicroShift that it started",
        'Run it with --microshift-binaries.',
      );
    }
    const [node] = await client.list({ kind: Node, labelSelector: 'node-role.kubernetes.io/control-plane' });
    const microshift = new MicroShiftProcess(await Engine.named(target.engine), node?.metadata.name ?? '');
    return {
      async lastWordsAfter({ cause, provoke, dealtWith }: Provocation): Promise<string | undefined> {
        const began = Date.now();
        // A crash cuts off whatever request is under way.
        const [tried] = await Promise.allSettled([
          provoke().then(async () => (await microshift.lasts(secondsToDie)) && dealtWith()),
        ]);
        if (await microshift.lasts(1)) {
          if (tried.status === 'rejected') throw tried.reason;
          return undefined;
        }
        const note = (text: string): void => currentStep().activity?.recorder.note('action', 'microshift', text);
        try {
          return await microshift.lastWords(began);
        } finally {
          await microshift.restartWithout(cause, client, target.access);
          note(`started again without ${cause.name}`);
        }
      },
    };
  },
});
