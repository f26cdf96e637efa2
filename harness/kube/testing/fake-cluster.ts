import { onTestFinished } from 'vitest';
import { KubeClient } from '../client.ts';
import type { ConnectionTimings } from '../connection.ts';
import type { Kind, KubeObject, Metadata } from '../objects.ts';
import { selfSigned } from './certificates.ts';
import { FakeApiServer } from './fake-api-server.ts';

export type ConfigMap = KubeObject & { data?: Record<string, string> };
export const CONFIG_MAP: Kind<ConfigMap> = { apiVersion: 'v1', kind: 'ConfigMap' };

export function configMap(name: string, data: Record<string, string> = {}, metadata: Metadata = {}): ConfigMap {
  return { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, namespace: 'test', ...metadata }, data };
}

/** A client that is quick to retry, and closed when the test ends. */
export function clientFor(kubeconfig: string, timings: Partial<ConnectionTimings> = {}): KubeClient {
  const client = new KubeClient({ kubeconfig }, { firstPauseMs: 2, retryForMs: 5_000, ...timings });
  onTestFinished(() => client.close());
  return client;
}

/** A fake API server that is closed when the test ends. */
export async function fakeServer(options?: Parameters<typeof FakeApiServer.start>[0]): Promise<FakeApiServer> {
  const server = await FakeApiServer.start(options);
  onTestFinished(() => server.close());
  return server;
}

/** One that its kubeconfigs trust over TLS, without which no credentials are sent. */
export async function secureServer(): Promise<FakeApiServer> {
  const tls = selfSigned('api.test');
  const server = await fakeServer({ tls });
  server.clusterSettings = { 'certificate-authority-data': btoa(tls.cert) };
  server.kubeconfig = server.writeKubeconfig();
  return server;
}

export async function fakeCluster(timings?: Partial<ConnectionTimings>) {
  const server = await fakeServer();
  return { server, client: clientFor(server.kubeconfig, timings) };
}
