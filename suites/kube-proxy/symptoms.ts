import { exposure, Service } from 'kube-relapse';

export default [
  exposure({
    bug: 'kubernetes#121909',
    shows: 'it has external IPs and the external traffic policy Local, which matters in IPVS mode',
    kind: Service,
    suspect: ({ spec }) => Boolean(spec?.externalIPs?.length) && spec?.externalTrafficPolicy === 'Local',
  }),
];
