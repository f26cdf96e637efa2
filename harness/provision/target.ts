import type { ClusterAccess } from '../kube/connection.ts';
import type { EngineName } from './engine/engine.ts';
import type { ImageTable } from './images/images.ts';

/** A cluster to run checks on, as plain data that can be handed to the worker. */
export interface Target {
  provider: 'kind' | 'microshift' | 'existing';
  access: ClusterAccess;
  /** The images as this cluster's nodes know them. */
  images: ImageTable;
  nodeImage?: string;
  /** What holds the nodes' containers, which have the nodes' names. */
  engine?: EngineName;
  /** Of a user's own build: the digest of each program, or that of the image. */
  digests?: Record<string, string>;
  /** It is deleted as soon as the run ends, so nothing in it needs cleaning up. */
  disposable?: boolean;
}
