import { expect, test } from 'vitest';
import { parseLocated } from '../base/documents.ts';
import { sampleWaiver } from './testing/samples.ts';
import { holdsAt, waiversSchema } from './waivers.ts';

const complaint = (...waivers: unknown[]) => waiversSchema.safeParse({ waivers }).error?.issues[0]?.message;

test('an unquoted YAML date is read', () => {
  const text = 'waivers: [{ check: a/b, reason: r, owner: o, expires: 2028-02-29 }]';
  const file = parseLocated('waivers.yaml', Buffer.from(text))[0]?.value;
  expect(waiversSchema.parse(file).waivers[0]?.expires).toBe('2028-02-29');
});

test.each(['03/04/2026', '2026-3-4', '2026-02-29', '2026-04-31', '2026-13-01', '2026-03-04T00:00:00Z', 20260304])(
  'the date %j is refused',
  (expires) => {
    expect(complaint({ ...sampleWaiver(), expires })).toContain(`YYYY-MM-DD, got ${JSON.stringify(expires)}`);
  },
);

test('a blank owner, an unknown key and a second waiver for one check are refused', () => {
  expect(complaint(sampleWaiver({ owner: ' ' }))).toContain('blank');
  expect(complaint({ ...sampleWaiver(), until: 'never' })).toContain('"until"');
  expect(complaint(sampleWaiver(), sampleWaiver())).toContain('already has a waiver');
});

test('a waiver holds through the end of its day, UTC', () => {
  const waiver = sampleWaiver({ expires: '2026-03-10' });
  expect(holdsAt(waiver, '2026-03-10T23:59:59.999Z')).toBe(true);
  expect(holdsAt(waiver, '2026-03-11T00:00:00Z')).toBe(false);
});
