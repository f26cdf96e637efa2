import { EndpointSlice, Pod, Service, symptom, type Suspect } from 'kube-relapse';

export default [
  symptom({
    bug: 'kubernetes#128825',
    shows: "it targets a sidecar's port by name, and its EndpointSlice lacks that port",
    kind: Pod,
    suspect({ spec }) {
      const names = (spec?.initContainers ?? [])
        .flatMap(({ restartPolicy, ports = [] }) => (restartPolicy === 'Always' ? ports : []))
        .flatMap(({ name, protocol = 'TCP' }) => (name ? `${name}/${protocol}` : []));
      return names.length > 0 && names;
    },
    async confirm(pods, reader) {
      const sidecarPorts = new Map(pods.map(({ object, clue }) => [`${object.namespace}/${object.name}`, clue]));
      const namedTargets = new Map<string, { name: string; target: string }[]>();
      for await (const { items } of reader.pages({ kind: Service })) {
        for (const { metadata, spec } of items) {
          const ports = spec?.ports?.flatMap(({ name = '', targetPort, protocol = 'TCP' }) =>
            typeof targetPort === 'string' ? { name, target: `${targetPort}/${protocol}` } : [],
          );
          if (ports?.length) namedTargets.set(`${metadata.namespace}/${metadata.name}`, ports);
        }
      }
      const services = new Map<string, Suspect>();
      for await (const { items } of reader.pages({ kind: EndpointSlice })) {
        for (const {
          metadata: { namespace, labels },
          endpoints,
          ports,
        } of items) {
          const name = labels?.['kubernetes.io/service-name'] ?? '';
          const offered = (endpoints ?? []).flatMap(
            ({ targetRef }) => sidecarPorts.get(`${namespace}/${targetRef?.name}`) ?? [],
          );
          const lost = namedTargets
            .get(`${namespace}/${name}`)
            ?.find((port) => offered.includes(port.target) && !ports?.some((one) => (one.name ?? '') === port.name));
          if (lost) services.set(`${namespace}/${name}`, { object: { kind: 'Service', namespace, name }, clue: lost });
        }
      }
      return [...services.values()];
    },
  }),
];
