import { timeouts, type KubeObject, type Reading, type Scene } from 'kube-relapse';

type Query = Record<string, string>;

/** The body just as the server sent it. An error may be what is judged, so `once` keeps it from being tried again. */
export function get<Body>({ cluster }: Scene, path: string, query?: Query, { once = false } = {}): Promise<Body> {
  return cluster.client.connection.json<Body>({
    operation: `get ${path}`,
    path,
    query,
    ...(once && { retryForMs: 0 }),
  });
}

/** What `kubectl get` asks for. It is asked once, on a connection of its own, so that a dropped one shows. */
export function getTable({ cluster }: Scene, path: string): Promise<{ rows: { cells: unknown[] }[] }> {
  return cluster.client.connection.json({
    operation: `get the table of ${path}`,
    path,
    accept: 'application/json;as=Table;v=v1;g=meta.k8s.io',
    retryForMs: 0,
    freshConnection: true,
  });
}

/** Opens one watch, which is never renewed, and reads an annotation of the object in its newest event. */
export function annotationOnWatch(scene: Scene, key: string, path: string, query: Query = {}): Reading<string> {
  let newest = 'no event';
  let end: Error | undefined;
  scene.cluster.client
    .watch<KubeObject>(
      // With bookmarks, 1.34 takes it for a streaming list, which an older etcd cannot serve.
      { path, query: { ...query, allowWatchBookmarks: 'false' }, label: path },
      {
        resourceVersion: '0',
        seconds: timeouts.overrun / 1000,
        graceMs: timeouts.controller,
        freshConnection: true,
        signal: scene.place.recorder.stopped,
        onEvent: ({ object }) => (newest = object.metadata.annotations?.[key] ?? 'unset'),
      },
    )
    .then(
      () => (end = new Error(`the server ended the watch of ${path}`)),
      (error: Error) => (end = error),
    );
  return scene.read(`the annotation "${key}" on the watch of ${path}`, async () => {
    if (end) throw end;
    return newest;
  });
}
