/** Something that is stopped for a moment, and so must be stopped for all the running checks at once. */
export interface Stoppable {
  /** Resolves, once it has stopped, to the way to start it again. */
  stop(): Promise<() => Promise<void>>;
}

interface Outage {
  stopped: Promise<unknown>;
  started: Promise<void>;
  /** What each check that is waiting for it does meanwhile. */
  errands: Promise<unknown>[];
  begin(): void;
}

/** Running checks that have a need in common. They share one restart, which waits until each has either asked for it or ended. */
export class Company {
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
    const errand = outage.stopped.then(whileStopped && (() => whileStopped()));
    outage.errands.push(errand);
    this.beginIfAllWait();
    await Promise.allSettled([errand, outage.started]);
    await Promise.all([errand, outage.started]);
  }

  private beginIfAllWait(): void {
    if (!this.next || this.next.errands.length < this.running) return;
    this.next.begin();
    this.next = undefined;
  }
}

function outageOf(component: Stoppable): Outage {
  const errands: Promise<unknown>[] = [];
  let begin = (): void => undefined;
  const stopped = new Promise<void>((resolve) => (begin = resolve)).then(() => component.stop());
  const started = stopped.then(async (start) => {
    await Promise.allSettled(errands);
    await start();
  });
  return { stopped, started, errands, begin };
}
