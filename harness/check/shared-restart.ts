/** Something that is stopped for a moment, and so must be stopped for all the running checks at once. */
export interface Stoppable {
  /** Resolves, once it has stopped, to the way to start it again. */
  stop(): Promise<() => Promise<void>>;
}

interface Outage {
  stopped: Promise<unknown>;
  started: Promise<void>;
  /** What each check that is waiting for it does meanwhile. */
  chores: Promise<unknown>[];
  begin(): void;
}

/** One restart for all the running checks that have a need in common. It waits until each has asked for it or ended. */
export class SharedRestart {
  private running = 0;
  private next?: Outage;

  /** Returns the way to leave. */
  join(): () => void {
    this.running += 1;
    return () => {
      this.running -= 1;
      this.beginIfAllWait();
    };
  }

  async restart(component: Stoppable, whileStopped?: () => Promise<unknown>): Promise<void> {
    const outage = (this.next ??= outageOf(component));
    const chore = outage.stopped.then(whileStopped && (() => whileStopped()));
    outage.chores.push(chore);
    this.beginIfAllWait();
    await Promise.allSettled([chore, outage.started]);
    await Promise.all([chore, outage.started]);
  }

  private beginIfAllWait(): void {
    if (!this.next || this.next.chores.length < this.running) return;
    this.next.begin();
    this.next = undefined;
  }
}

function outageOf(component: Stoppable): Outage {
  const chores: Promise<unknown>[] = [];
  let begin = (): void => undefined;
  const stopped = new Promise<void>((resolve) => (begin = resolve)).then(() => component.stop());
  const started = stopped.then(async (start) => {
    await Promise.allSettled(chores);
    await start();
  });
  return { stopped, started, chores, begin };
}
