import { exposure, kind, lookup, Pod, type KubeObject } from 'kube-relapse';

// Before v1, a request had no "exactly" around its fields, and a device had "basic" around its own.
interface Ask {
  allocationMode?: string;
  count?: number;
}
interface ClaimSpec {
  devices?: {
    requests?: (Ask & { exactly?: Ask; firstAvailable?: Ask[] })[];
    constraints?: { distinctAttribute?: string }[];
  };
}
interface Device {
  allowMultipleAllocations?: boolean;
  capacity?: object;
  consumesCounters?: unknown[];
}
type Claim = KubeObject & { spec?: ClaimSpec & { spec?: ClaimSpec } };
type Slice = KubeObject & {
  spec?: { driver?: string; pool?: { name?: string }; devices?: (Device & { basic?: Device })[] };
};
type TaintRule = KubeObject & { spec?: { deviceSelector?: object; taint?: { effect?: string } } };

const claims = ['ResourceClaim', 'ResourceClaimTemplate'].map((name) => kind<Claim>('resource.k8s.io/v1', name));
const ResourceSlice = kind<Slice>('resource.k8s.io/v1', 'ResourceSlice');
const DeviceTaintRule = kind<TaintRule>('resource.k8s.io/v1', 'DeviceTaintRule');

/** For each request, its alternatives. */
function asksOf({ spec }: Claim): Ask[][] {
  return ((spec?.spec ?? spec)?.devices?.requests ?? []).map((one) => one.firstAvailable ?? [one.exactly ?? one]);
}

function mostDevicesOf(claim: Claim): number {
  return asksOf(claim).reduce((sum, asks) => sum + Math.max(...asks.map(({ count = 1 }) => count)), 0);
}

function wantsDistinct({ spec }: Claim): boolean {
  return ((spec?.spec ?? spec)?.devices?.constraints ?? []).some(({ distinctAttribute }) => distinctAttribute);
}

function partitionsOf({ spec }: Slice): Device[] {
  return (spec?.devices ?? [])
    .map((device) => device.basic ?? device)
    .filter(({ consumesCounters }) => consumesCounters?.length);
}

export default [
  ...['kubernetes#136269', 'kubernetes#133926', 'kubernetes#125527'].map((bug) =>
    exposure({
      bug,
      shows: 'it has a ResourceClaim',
      kind: Pod,
      suspect: ({ spec }) => Boolean(spec?.resourceClaims?.length),
    }),
  ),
  ...['kubernetes#139017', 'kubernetes#135919'].map((bug) =>
    exposure({
      bug,
      shows: 'it has a ResourceClaim that other pods can share, and another besides',
      kind: Pod,
      suspect: ({ spec }) =>
        spec?.resourceClaims?.some(({ resourceClaimName }, _index, all) => resourceClaimName && all.length > 1),
    }),
  ),
  exposure({
    bug: 'kubernetes#140431',
    shows: 'it has a device that uses shared counters',
    kind: ResourceSlice,
    suspect: (slice) => partitionsOf(slice).length > 0,
  }),
  exposure({
    bug: 'kubernetes#139040',
    shows: 'it has a device that uses shared counters and can be allocated more than once',
    kind: ResourceSlice,
    suspect: (slice) => partitionsOf(slice).some(({ allowMultipleAllocations }) => allowMultipleAllocations),
  }),
  exposure({
    bug: 'kubernetes#140433',
    shows: 'it has a device with no capacity that uses shared counters and can be allocated more than once',
    kind: ResourceSlice,
    suspect: (slice) =>
      partitionsOf(slice).some(({ allowMultipleAllocations, capacity }) => allowMultipleAllocations && !capacity),
  }),
  exposure({
    bug: 'kubernetes#140434',
    shows: "it has a device that uses shared counters, as has another driver's pool of the same name",
    kind: ResourceSlice,
    suspect: (slice) => partitionsOf(slice).length > 0 && { driver: slice.spec?.driver, pool: slice.spec?.pool?.name },
    narrow(suspects) {
      const drivers = new Map<unknown, Set<unknown>>();
      for (const { clue } of suspects) drivers.set(clue.pool, (drivers.get(clue.pool) ?? new Set()).add(clue.driver));
      return suspects.filter(({ clue }) => drivers.get(clue.pool)?.size !== 1);
    },
  }),
  exposure({
    bug: 'kubernetes#137347',
    shows: 'it asks for all matching devices in an alternative other than the first',
    kind: claims,
    suspect: (claim) =>
      asksOf(claim).some((asks) => asks.slice(1).some(({ allocationMode }) => allocationMode === 'All')),
  }),
  exposure({
    bug: 'kubernetes#140438',
    shows: 'it wants an attribute distinct, and asks for several devices in one request and three or more in all',
    kind: claims,
    suspect: (claim) => wantsDistinct(claim) && mostDevicesOf(claim) > Math.max(2, asksOf(claim).length),
  }),
  exposure({ bug: 'kubernetes#135022', shows: 'it wants an attribute distinct', kind: claims, suspect: wantsDistinct }),
  exposure({
    bug: 'kubernetes#138885',
    shows: 'it asks for all matching devices, in a cluster where some use shared counters',
    kind: claims,
    suspect: (claim) =>
      asksOf(claim)
        .flat()
        .some(({ allocationMode }) => allocationMode === 'All'),
    beside: { slices: lookup(ResourceSlice, (slice) => partitionsOf(slice).length > 0) },
    narrow: (suspects, { slices }) => (slices.length > 0 ? suspects : []),
  }),
  exposure({
    bug: 'kubernetes#141307',
    shows: 'its counts of devices add up to more than an integer holds',
    kind: claims,
    suspect: (claim) => mostDevicesOf(claim) >= 2 ** 63,
  }),
  exposure({
    bug: 'kubernetes#131662',
    shows: 'it asks for 17 to 32 devices',
    kind: claims,
    suspect: (claim) => mostDevicesOf(claim) > 16 && mostDevicesOf(claim) <= 32,
  }),
  exposure({
    bug: 'kubernetes#141648',
    shows: 'it has no selector',
    kind: DeviceTaintRule,
    suspect: ({ spec }) => !spec?.deviceSelector && ['NoSchedule', 'NoExecute'].includes(spec?.taint?.effect ?? ''),
  }),
  exposure({ bug: 'kubernetes#139651', shows: 'any such rule is enough', kind: DeviceTaintRule, suspect: () => true }),
];
