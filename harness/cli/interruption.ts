import { constants } from 'node:os';

/** Turns the first signal into an orderly stop, and the second into an exit. */
class Interruption {
  exitCode?: number;

  listen(say: (line: string) => void): AbortSignal {
    const controller = new AbortController();
    let firstAt = 0;
    for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
      process.on(name, () => {
        if (this.exitCode !== undefined) {
          if (Date.now() - firstAt > echoMs) process.exit(this.exitCode);
          return;
        }
        this.exitCode = 128 + constants.signals[name];
        firstAt = Date.now();
        say(`${name}: cleaning up. A second signal exits at once, and leaves the rest to relapse clean.`);
        controller.abort();
      });
    }
    // A reader that went away, such as `head` or a closed terminal, must not stop the clean-up.
    process.stdout.on('error', () => undefined);
    return controller.signal;
  }
}

/** npm passes on a Ctrl-C that the terminal has already delivered, so one key press arrives twice. */
const echoMs = 200;

export const interruption = new Interruption();
