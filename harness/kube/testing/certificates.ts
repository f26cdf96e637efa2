import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

/** Made afresh with openssl, so that the repository holds no private key. */
export function selfSigned(name: string): { cert: string; key: string } {
  const cwd = mkdtempSync(path.join(tmpdir(), 'certificate-'));
  try {
    execFileSync('openssl', ['ecparam', '-name', 'prime256v1', '-genkey', '-noout', '-out', 'key'], { cwd });
    const subject = ['-subj', `/CN=${name}`, '-addext', `subjectAltName=IP:127.0.0.1,DNS:${name}`];
    const cert = execFileSync('openssl', ['req', '-new', '-x509', '-key', 'key', '-days', '1', ...subject], { cwd });
    return { cert: cert.toString(), key: readFileSync(path.join(cwd, 'key'), 'utf8') };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
