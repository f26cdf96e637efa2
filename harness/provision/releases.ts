import { InputError } from '../base/errors.ts';

export interface Release {
  version: string;
  /** The oldest kind that starts it. */
  kind: string;
  /** The digest of the official kindest/node image, where there is one. */
  digest?: string;
  /** Whether conda-forge has it, so that a node image can be built with no registry. */
  packaged: boolean;
}

export const defaultRelease = '1.34.3';

const kind = '0.31.0';

// prettier-ignore
export const releases: readonly Release[] = [
  { version: '1.29.4', kind, packaged: true, digest: '3abb816a5b1061fb15c6e9e60856ec40d56b7b52bcea5f5f1350bc6e2320b6f8' },
  { version: '1.30.3', kind, packaged: true },
  { version: '1.31.4', kind, packaged: true, digest: '2cb39f7295fe7eafee0842b1052a599a4fb0f8bcf3f83d96c7f4864c357c6c30' },
  { version: '1.32.2', kind, packaged: true, digest: 'f226345927d7e348497136874b6d207e0b32cc52154ad8323129352923a3142f' },
  { version: '1.32.3', kind, packaged: true },
  { version: '1.33.4', kind, packaged: true, digest: '25a6018e48dfcaee478f4a59af81157a437f15e6e140bf103f85a2e7cd0cbbf2' },
  { version: '1.33.7', kind, packaged: false, digest: 'd26ef333bdb2cbe9862a0f7c3803ecc7b4303d8cea8e814b481b09949d353040' },
  { version: '1.34.0', kind, packaged: true, digest: '7416a61b42b1662ca6ca89f02028ac133a309a2a30ba309614e8ec94d976dc5a' },
  { version: '1.34.3', kind, packaged: true, digest: '08497ee19eace7b4b5348db5c6a1591d7752b164530a36f855cb0f2bdcbadd48' },
  { version: '1.35.0', kind, packaged: false, digest: '452d707d4862f52530247495d180205e029056831160e22870e37e3f6c1ac31f' },
  { version: '1.36.1', kind: '0.32.0', packaged: false, digest: '3489c7674813ba5d8b1a9977baea8a6e553784dab7b84759d1014dbd78f7ebd5' },
];

export function releaseNamed(version: string): Release {
  const release = releases.find((candidate) => candidate.version === version.replace(/^v/, ''));
  if (release) return release;
  const versions = (packaged: boolean): string =>
    releases
      .filter((candidate) => candidate.packaged === packaged)
      .map((candidate) => candidate.version)
      .join(', ');
  throw new InputError(
    `Unknown Kubernetes version "${version}". Available: ${versions(true)}; and with a registry: ${versions(false)}.`,
  );
}
