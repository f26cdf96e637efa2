import { Endpoints, EndpointSlice, exposure, lookup, Pod, Service, symptom, type Suspect } from 'kube-relapse';
import { sidecarsOf } from '../pod-parts.ts';

const keyOf = ({ object }: Suspect, name: string | undefined = object.name): string => `${object.namespace}/${name}`;

/** Each as NAME/PROTOCOL. */
function namedSidecarPorts(pod: Pod): string[] | false {
  const names = sidecarsOf(pod)
    .flatMap(({ ports }) => ports ?? [])
    .flatMap(({ name, protocol = 'TCP' }) => (name ? `${name}/${protocol}` : []));
  return names.length > 0 && names;
}

function namedTargets({ spec }: Service): { name: string; target: string }[] | false {
  const ports = (spec?.ports ?? []).flatMap(({ name = '', targetPort, protocol = 'TCP' }) =>
    typeof targetPort === 'string' ? { name, target: `${targetPort}/${protocol}` } : [],
  );
  return ports.length > 0 && ports;
}

export default [
  symptom({
    bug: 'kubernetes#128825',
    shows: "it targets a sidecar's port by name, and its EndpointSlice lacks that port",
    kind: Pod,
    suspect: namedSidecarPorts,
    beside: {
      services: lookup(Service, namedTargets),
      slices: lookup(EndpointSlice, ({ metadata, endpoints, ports }) => ({
        service: metadata.labels?.['kubernetes.io/service-name'] ?? '',
        // The pods of one slice all have the same ports, so a few of them tell.
        pods: (endpoints ?? []).slice(0, 3).map(({ targetRef }) => targetRef?.name ?? ''),
        ports: (ports ?? []).map(({ name = '' }) => name),
      })),
    },
    narrow(pods, { services, slices }) {
      const sidecarPorts = new Map(pods.map((pod) => [keyOf(pod), pod.clue]));
      const byName = new Map(services.map((service) => [keyOf(service), service]));
      const broken = slices.flatMap((slice) => {
        const service = byName.get(keyOf(slice, slice.clue.service));
        const offered = slice.clue.pods.flatMap((name) => sidecarPorts.get(keyOf(slice, name)) ?? []);
        const isLost = service?.clue.some(
          ({ name, target }) => offered.includes(target) && !slice.clue.ports.includes(name),
        );
        return service && isLost ? service : [];
      });
      return [...new Set(broken)];
    },
  }),
  exposure({
    bug: 'kubernetes#128825',
    shows: "it targets a sidecar's port by name",
    kind: Pod,
    suspect(pod) {
      const ports = namedSidecarPorts(pod);
      return ports && { ports, labels: pod.metadata.labels ?? {} };
    },
    beside: {
      services: lookup(Service, (service) => {
        const ports = namedTargets(service);
        return ports && service.spec?.selector && { ports, selector: Object.entries(service.spec.selector) };
      }),
    },
    narrow: (pods, { services }) =>
      services.filter(({ object, clue: { ports, selector } }) =>
        pods.some(
          (pod) =>
            pod.object.namespace === object.namespace &&
            ports.some(({ target }) => pod.clue.ports.includes(target)) &&
            selector.every(([key, value]) => pod.clue.labels[key] === value),
        ),
      ),
  }),
  exposure({
    bug: 'kubernetes#127370',
    shows: 'its Service has over 1000 pods',
    kind: Endpoints,
    suspect: ({ metadata }) => metadata.annotations?.['endpoints.kubernetes.io/over-capacity'] !== undefined,
  }),
  exposure({
    bug: 'kubernetes#127370',
    shows: 'it has the label service.kubernetes.io/headless, which makes the controller write at every sync',
    kind: Service,
    suspect: ({ metadata, spec }) =>
      Boolean(spec?.selector) && 'service.kubernetes.io/headless' in (metadata.labels ?? {}),
  }),
  exposure({
    bug: 'kubernetes#112143',
    shows: 'it has no selector, so its Endpoints are mirrored',
    kind: Service,
    // The API server writes the slice of its own Service.
    suspect: ({ metadata: { namespace, name }, spec }) =>
      !spec?.selector && spec?.type !== 'ExternalName' && `${namespace}/${name}` !== 'default/kubernetes',
  }),
];
