import { exposure, ValidatingAdmissionPolicy } from 'kube-relapse';

/** Other groups under k8s.io, such as the Gateway API's, are CRDs. */
const builtIn =
  /^(v1$|\w+\/|(networking|rbac\.authorization|storage|scheduling|coordination|discovery|node)\.k8s\.io\/)/;

export default [
  exposure({
    bug: 'kubernetes#130887',
    shows: 'its parameter is of a built-in kind',
    kind: ValidatingAdmissionPolicy,
    suspect: ({ spec }) => builtIn.test(spec?.paramKind?.apiVersion ?? ''),
  }),
];
