import { constants } from 'node:os';

/** Turns the first signal or a crash into an orderly stop, and the second signal into an exit. */
class Interruption {
  lostOutput = false;
  private signalCode?: number;
  private crashed = false;
  private controller?: AbortController;

  get exitCode(): number | undefined {
    return this.signalCode ?? (this.crashed ? 3 : undefined);
  }

  crash(): void {
    this.crashed = true;
    this.controller?.abort();
  }

  listen(say: (line: string) => void): AbortSignal {
    const controller = new AbortController();
    this.controller = controller;
    let firstAt = 0;
    for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
      process.on(name, () => {
        if (this.signalCode !== undefined) {
          if (Date.now() - firstAt > echoMs) process.exit(this.signalCode);
          return;
        }
        this.signalCode = 128 + constants.signals[name];
        firstAt = Date.now();
        say(`${name}: cleaning up. A second signal exits at once, and leaves the rest to relapse clean.`);
        controller.abort();
      });
    }
    return controller.signal;
  }
}

/** npm passes on a Ctrl-C that the terminal has already delivered, so one key press arrives twice. */
const echoMs = 200;

export const interruption = new Interruption();
