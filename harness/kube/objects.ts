export interface OwnerReference {
  apiVersion: string;
  kind: string;
  name: string;
  uid: string;
  controller?: boolean;
  blockOwnerDeletion?: boolean;
}

export interface Metadata {
  name?: string;
  generateName?: string;
  namespace?: string;
  uid?: string;
  resourceVersion?: string;
  generation?: number;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  deletionGracePeriodSeconds?: number;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
  ownerReferences?: OwnerReference[];
  managedFields?: { manager?: string; operation?: string; subresource?: string; time?: string; fieldsV1?: object }[];
}

/** What every object has, in the form it takes on the wire. */
export interface KubeObject {
  apiVersion: string;
  kind: string;
  metadata: Metadata;
}

/** Names a kind, and carries the type of its objects for the compiler. */
export interface Kind<T extends KubeObject = KubeObject> {
  apiVersion: string;
  kind: string;
  readonly objectType?: T;
}

/** A set of objects. `namespace` is ignored for cluster-wide kinds. */
export interface Scope<T extends KubeObject = KubeObject> {
  kind: Kind<T>;
  namespace?: string;
  name?: string;
  labelSelector?: string;
  fieldSelector?: string;
}

/** One object, or one of its subresources. */
export interface Address<T extends KubeObject = KubeObject> {
  kind: Kind<T>;
  namespace?: string;
  name: string;
  subresource?: string;
}
