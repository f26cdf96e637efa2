import {
  fault,
  type Fault,
  mayCrash,
  never,
  state,
  type ControlPlaneComponent,
  type Control,
  type Scene,
  timeouts,
} from 'kube-relapse';

export interface Provocation {
  provoke: () => Promise<unknown>;
  /** Resolves once the component has dealt with the provocation and lived. */
  dealtWith: Control;
  /** What Go's panic and its stack show where the bug is. */
  panic: RegExp;
}

const names = {
  'kube-apiserver': 'the API server',
  'kube-controller-manager': 'the controller manager',
  'kube-scheduler': 'the scheduler',
};

const panicked = state(
  'ended by a panic',
  (panic: string) => panic !== '',
  (panic) => panic.split('\n')[0],
);

export function keepsRunning(component: ControlPlaneComponent): string {
  return `${names[component]} keeps running`;
}

const isAtWork = (component: ControlPlaneComponent): string => `${names[component]} is at work`;

/** A lookalike for any crash. */
export function otherCrash(component: ControlPlaneComponent): Fault {
  return fault({
    name: 'it crashes over something else',
    after: isAtWork(component),
    breaks: keepsRunning(component),
    shows: /SIGABRT/,
    inject: ({ use }) => use(mayCrash).abort(component),
  });
}

export async function verifyNoCrash(
  { given, verify, use, read, controls, attach }: Scene,
  component: ControlPlaneComponent,
  { provoke, dealtWith, panic }: Provocation,
): Promise<boolean> {
  const panicOf = (): Promise<string> => use(mayCrash).panicOf(component);
  const atWork = component === 'kube-scheduler' ? controls.scheduler : controls.quotaController;
  const panics = read(`the panic of ${component}`, panicOf);
  await given(isAtWork(component), atWork);

  await given('the check provokes it', () =>
    // An API server may go down before it has answered.
    provoke().catch(async (error: unknown) => {
      if (!(await panicOf())) throw error;
    }),
  );

  const held = await verify(
    keepsRunning(component),
    async () => {
      await never(panics, panicked, { control: dealtWith });
      // A controller may write its answer first, and crash on what it does next.
      await never(panics, panicked, { during: timeouts.comeback, control: atWork });
    },
    { signature: () => panic.test(panics.latest) },
  );
  if (!held) attach(`${component}-panic.txt`, panics.latest);
  return held;
}
