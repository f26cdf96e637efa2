// A sound operator, with one switch for each way of breaking a rule. The switch is a ConfigMap, read on every pass.
import { isDeepStrictEqual } from 'node:util';
import { Collection } from '../../../fixtures/operators/runtime/collection.ts';
import { Connection } from '../../../fixtures/operators/runtime/connection.ts';
import { log, messageOf, requiredEnv, runProgram } from '../../../fixtures/operators/runtime/program.ts';
import { watch } from '../../../fixtures/operators/runtime/watch.ts';

const finalizer = 'example.com/widget';
const connection = Connection.inCluster();
const collection = (apiVersion: string, kind: string) =>
  new Collection<any>(connection, { apiVersion, kind, plural: `${kind.toLowerCase()}s` });
const [widgets, configMaps] = [collection('example.com/v1', 'Widget'), collection('v1', 'ConfigMap')];
const [deployments, cronJobs] = [collection('apps/v1', 'Deployment'), collection('batch/v1', 'CronJob')];
const roles = Object.assign(collection('rbac.authorization.k8s.io/v1', 'ClusterRole'), {
  path: '/apis/rbac.authorization.k8s.io/v1/clusterroles',
});

function pod(name: string, restartPolicy: string) {
  const containers = [{ name: 'main', image: requiredEnv('WIDGET_IMAGE'), command: ['sleep', '3600'] }];
  return {
    metadata: { labels: { widget: name } },
    spec: { restartPolicy, terminationGracePeriodSeconds: 1, containers },
  };
}

/** Creates it, or where `differs` says so, patches it. Resolves to what was there. */
async function ensure(of: Collection<any>, wanted: any, differs: (found: any) => unknown = () => false) {
  const found = await of.find(wanted.metadata.name);
  if (!found) await of.create(wanted);
  else if (differs(found)) await of.merge(wanted.metadata.name, wanted);
  return found;
}

async function reconcile(widget: any, bug: string | undefined) {
  const { name, uid, deletionTimestamp, finalizers = [], generation } = widget.metadata;
  const { size = 1, colour = 'red', note } = widget.spec;
  const role = `${connection.namespace}-${name}`;
  if (deletionTimestamp) {
    if (bug === 'keeps-finalizer') return;
    await cronJobs.delete(name, bug === 'orphans-jobs' ? 'Orphan' : 'Background');
    if (bug !== 'leaves-role') await roles.delete(role, 'Background');
    return widgets.merge(name, { metadata: { finalizers: null } });
  }
  if (bug === 'exits-on-blue' && colour === 'blue') process.exit(0);
  if (!finalizers.includes(finalizer)) await widgets.merge(name, { metadata: { finalizers: [finalizer] } });

  const metadata = {
    name,
    ownerReferences: [{ apiVersion: 'example.com/v1', kind: 'Widget', name, uid, controller: true }],
  };
  const data = {
    colour,
    note: note ?? null,
    ...(colour === 'green' && { leaves: 'yes' }),
    ...(bug === 'never-rests' && { seen: String(Date.now()) }),
  };
  const stale = bug === 'keeps-old-key' ? {} : { leaves: null };
  const isSet = ([, value]: [string, unknown]) => value !== null;
  const present = Object.fromEntries(Object.entries(data).filter(isSet));
  const settings = await configMaps.find(name);
  if (!settings) await configMaps.create({ metadata, data: present });
  else if (!isDeepStrictEqual(settings.data, present)) await configMaps.merge(name, { data: { ...stale, ...data } });

  // The bug takes the first child as a sign that the rest were made too.
  if (!settings || bug !== 'trusts-first-child') {
    await ensure(roles, { metadata: { name: role } });
    const jobTemplate = { spec: { template: pod(`${name}-job`, 'Never') } };
    await ensure(cronJobs, { metadata: { name }, spec: { schedule: '0 0 30 2 *', jobTemplate } });
  }
  const spec = { replicas: size, selector: { matchLabels: { widget: name } }, template: pod(name, 'Always') };
  const deployment = await ensure(deployments, { metadata, spec }, (found) => found.spec.replicas !== size);

  const isReady =
    (deployment?.status?.readyReplicas ?? 0) >= size || (bug === 'stays-ready' && widget.status?.phase === 'Ready');
  const status = { phase: isReady ? 'Ready' : 'Pending', observedGeneration: generation };
  if (!isDeepStrictEqual(widget.status, status)) await widgets.mergeStatus(name, status);
}

runProgram('Widget Operator', async () => {
  let [due, busy, failures] = [false, false, 0];
  let timer: NodeJS.Timeout | undefined;
  const givenUp = new Set<string>();

  async function pass() {
    due = true;
    if (busy) return;
    for (busy = true; due;) {
      due = false;
      let [bug, uid]: (string | undefined)[] = [];
      clearTimeout(timer);
      try {
        bug = (await configMaps.find('bug'))?.data.bug;
        for (const widget of (await widgets.list()).items) {
          uid = widget.metadata.uid;
          if (!givenUp.has(uid!) || widget.metadata.deletionTimestamp) await reconcile(widget, bug);
        }
        failures = 0;
        if (bug === 'never-rests') timer = setTimeout(() => void pass(), 500);
      } catch (error) {
        log(`failed: ${messageOf(error)}`);
        if (bug === 'gives-up') givenUp.add(uid!);
        timer = setTimeout(() => void pass(), bug === 'retries-at-once' ? 100 : Math.min(5 * 2 ** failures++, 20_000));
      }
    }
    busy = false;
  }

  await Promise.all([watch(widgets, () => void pass()), watch(deployments, () => void pass())]);
});
