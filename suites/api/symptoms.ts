import { exposure, Service } from 'kube-relapse';

export default [
  exposure({
    bug: 'kubernetes#105610',
    shows: 'it has one port number on two protocols',
    kind: Service,
    suspect: ({ spec }) =>
      spec?.ports?.some(({ port }, index, all) => all.findIndex((one) => one.port === port) < index),
  }),
];
