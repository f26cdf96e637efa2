import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Company } from './shared-restart.ts';

const including = (company: Company, check: () => Promise<unknown>) => {
  const leave = company.join();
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
  return { company: new Company(), component, log };
}

test('one restart waits until each running check has asked for it or ended', async () => {
  const { company, component, log } = stage();
  const asker = (name: string, afterMs: number) =>
    including(company, async () => {
      await sleep(afterMs);
      await company.restart(component, () => sleep(10).then(() => log.push(`${name} meanwhile`)));
    });

  await Promise.all([
    asker('quick', 0),
    asker('slow', 30),
    including(company, () => sleep(60).then(() => log.push('ended'))),
  ]);

  expect(log).toEqual(['ended', 'stopped', 'quick meanwhile', 'slow meanwhile', 'started']);
});

test('what goes wrong meanwhile fails its own check alone, and only once the component is back', async () => {
  const { company, component, log } = stage();
  const ask = (meanwhile?: () => Promise<unknown>) =>
    including(company, () => sleep(0).then(() => company.restart(component, meanwhile)));

  const [broken, sound] = [ask(() => Promise.reject(new Error('broke'))), ask()];

  await expect(broken).rejects.toThrow('broke');
  expect(log).toEqual(['stopped', 'started']);
  await sound;
});

test('a component that cannot be stopped fails every check that asked', async () => {
  const company = new Company();
  const component = { stop: () => Promise.reject(new Error('no such node')) };
  await expect(including(company, () => company.restart(component))).rejects.toThrow('no such node');
});
