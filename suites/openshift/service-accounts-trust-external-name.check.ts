import { X509Certificate } from 'node:crypto';
import { check, ConfigMap, eventually, expect } from 'kube-relapse';
import { ocpBug } from '../reports.ts';
import { externalCertificate } from './external-certificate.ts';

const judgement = 'one of them has signed the external certificate';

export default check(
  {
    id: 'openshift/service-accounts-trust-external-name',
    rule: "The authorities that a service account is given verify MicroShift's API server under its external name too.",
    reports: [ocpBug(77079)],
    seconds: 2,
    kinds: [ConfigMap],
    needs: [externalCertificate],
    knownBugs: [{ bug: 'OCPBUGS-77079', breaks: judgement }],
  },
  async ({ given, verify, watch, use }) => {
    const certificate = use(externalCertificate);
    const { data } = await given('the namespace has its authorities', () =>
      eventually(watch(ConfigMap, 'kube-root-ca.crt'), { data: { 'ca.crt': expect.any(String) } }),
    );

    const authorities = (data?.['ca.crt']?.match(/-----BEGIN CERTIFICATE[^]+?END CERTIFICATE-----/g) ?? [])
      .map((text) => new X509Certificate(text))
      .map(({ subject, publicKey }) => ({ subject, hasSigned: certificate.verify(publicKey) }));

    const has = (signer: string): boolean => authorities.some(({ subject }) => subject.includes(signer));
    await verify(
      judgement,
      () => expect(authorities, 'the authorities').toContainEqual({ subject: certificate.issuer, hasSigned: true }),
      { signature: () => has('service-network-signer') && !has('external-signer') },
    );
  },
);
