import { exposure, Ingress } from 'kube-relapse';

export default [
  exposure({
    bug: 'kubernetes#125869',
    shows: 'its default backend has a port number',
    kind: Ingress,
    suspect: ({ spec }) => Boolean(spec?.defaultBackend?.service?.port?.number),
  }),
];
