import { connect, type SecureVersion } from 'node:tls';

export type Handshake = 'TLS 1.2 accepted' | 'TLS 1.2 refused' | 'not serving';

const handshakeMs = 5000;

/** Refused means a protocol alert for TLS 1.2 while 1.3 succeeds on the same port. An outage is neither. */
export async function handshakeWith(port: number): Promise<Handshake> {
  const older = await tryVersion(port, 'TLSv1.2');
  if (older === 'connected') return 'TLS 1.2 accepted';
  const alerted = older === 'ERR_SSL_TLSV1_ALERT_PROTOCOL_VERSION';
  return alerted && (await tryVersion(port, 'TLSv1.3')) === 'connected' ? 'TLS 1.2 refused' : 'not serving';
}

/** Resolves to "connected", or to the error's code. Nothing is sent, so the certificate does not matter. */
function tryVersion(port: number, version: SecureVersion): Promise<string> {
  return new Promise((resolve) => {
    const socket = connect({
      host: '127.0.0.1',
      port,
      minVersion: version,
      maxVersion: version,
      rejectUnauthorized: false,
    });
    const finish = (outcome: string): void => {
      socket.destroy();
      resolve(outcome);
    };
    socket
      .setTimeout(handshakeMs, () => finish('ETIMEDOUT'))
      .on('secureConnect', () => finish('connected'))
      .on('error', (error: NodeJS.ErrnoException) => finish(error.code ?? error.message))
      .on('close', () => finish('ECONNRESET'));
  });
}
