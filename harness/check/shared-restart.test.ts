import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { SharedRestart } from './shared-restart.ts';

const including = (shared: SharedRestart, check: () => Promise<unknown>) => {
  const leave = shared.join();
  return check().finally(leave);
};

function stage() {
  const log: string[] = [];
  const component = {
    async stop() {
      log.push('stopped');
      return async () => void log.push('started');
    },
  };
  return { shared: new SharedRestart(), component, log };
}

test('one restart waits until each running check has asked for it or ended', async () => {
  const { shared, component, log } = stage();
  const asker = (name: string, afterMs: number) =>
    including(shared, async () => {
      await sleep(afterMs);
      await shared.restart(component, () => sleep(10).then(() => log.push(`${name} meanwhile`)));
    });

  await Promise.all([
    asker('quick', 0),
    asker('slow', 30),
    including(shared, () => sleep(60).then(() => log.push('ended'))),
  ]);

  expect(log).toEqual(['ended', 'stopped', 'quick meanwhile', 'slow meanwhile', 'started']);
});

test('what goes wrong meanwhile fails its own check alone, and only once the component is back', async () => {
  const { shared, component, log } = stage();
  const ask = (meanwhile?: () => Promise<unknown>) =>
    including(shared, () => sleep(0).then(() => shared.restart(component, meanwhile)));

  const [broken, sound] = [ask(() => Promise.reject(new Error('broke'))), ask()];

  await expect(broken).rejects.toThrow('broke');
  expect(log).toEqual(['stopped', 'started']);
  await sound;
});

test('a component that cannot be stopped fails every check that asked', async () => {
  const shared = new SharedRestart();
  const component = { stop: () => Promise.reject(new Error('no such node')) };
  await expect(including(shared, () => shared.restart(component))).rejects.toThrow('no such node');
});
