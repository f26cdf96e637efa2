import { createRequire } from 'node:module';
import { registerSecret } from '../base/redaction.ts';
import type { KubeClient } from './client.ts';
import { ConnectionError, refusal } from './errors.ts';
import { exchange } from './exchange.ts';
import { portForward, type PodAddress } from './streams.ts';

/** Prometheus's own default for a scrape. */
const SCRAPE_MS = 10_000;

export interface Series {
  name: string;
  labels: Record<string, string>;
  value: number;
  line: string;
}

export interface MetricsEndpoint {
  port: number;
  path?: string;
  tls: boolean;
  token?: string;
}

/** The package ships no types. */
const parseFamilies = createRequire(import.meta.url)('parse-prometheus-text-format') as (
  text: string,
) => { name: string; metrics: { value: string; labels?: Record<string, string> }[] }[];

/** The samples whose names start with one of the prefixes. A histogram's lines are each a series of their own. */
export function parseMetrics(text: string, namePrefixes: string[]): Series[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith('#') && namePrefixes.some((prefix) => line.startsWith(prefix)))
    .map(parseSample);
}

/** A line at a time: given a whole histogram, the library folds its lines together and loses their labels. */
function parseSample(line: string): Series {
  const [family] = parseFamilies(`${line}\n`);
  const sample = family?.metrics[0];
  const value = Number(sample?.value.replace(/Inf$/, 'Infinity'));
  if (!family || !sample?.value || (Number.isNaN(value) && sample.value !== 'NaN')) {
    throw new Error(`Could not read the metric "${line}": it has no numeric value.`);
  }
  return { name: family.name, labels: sample.labels ?? {}, value, line };
}

export async function scrape(client: KubeClient, address: PodAddress, endpoint: MetricsEndpoint): Promise<string> {
  const { port, path = '/metrics', tls, token } = endpoint;
  const operation = `scrape ${path} on port ${port} of Pod "${address.namespace}/${address.pod}"`;
  if (token) registerSecret(token);
  const forward = await portForward(client, address, port);
  try {
    const { status, body } = await exchange({
      operation,
      timeoutMs: SCRAPE_MS,
      target: {
        protocol: tls ? 'https:' : 'http:',
        host: '127.0.0.1',
        port: forward.port,
        path,
        agent: false,
        // Components sign their own serving certificates, and the API server's tunnel already vouches for the pod.
        rejectUnauthorized: false,
        headers: { accept: 'text/plain', ...(token && { authorization: `Bearer ${token}` }) },
      },
    });
    if (status !== 200) throw refusal(operation, status, body);
    return body;
  } catch (error) {
    const [cause] = forward.failures;
    throw cause && error instanceof ConnectionError ? new ConnectionError(operation, cause) : error;
  } finally {
    forward.close();
  }
}
