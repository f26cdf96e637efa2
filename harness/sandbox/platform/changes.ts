import { isDeepStrictEqual } from 'node:util';
import type { Pod } from '../../kube/kinds.ts';
import type { Canary } from './platform.ts';

/** What admission did to the canary, less what every API server does. */
export function changesTo({ sent, admitted, resources, priorityClassName }: Canary): string[] {
  const [before, after] = [sent, admitted ?? sent].map(traitsOf) as [Traits, Traits];
  const added = Object.entries(after).flatMap(([title, values]) => {
    const fresh = values.filter((value) => !before[title]?.includes(value));
    return fresh.length > 0 ? [`adds ${title} ${fresh.join(', ')}`] : [];
  });
  const [own, theirs] = [sent, admitted ?? sent].map(({ spec }) =>
    spec?.containers.find(({ name }) => name === 'main'),
  );
  return [
    ...added,
    ...(own?.image === theirs?.image ? [] : [`changes the image to ${theirs?.image}`]),
    ...(isDeepStrictEqual(own?.resources ?? {}, theirs?.resources ?? {})
      ? []
      : [`sets the resources ${JSON.stringify(theirs?.resources)}`]),
    ...(resources ? ['pods get requests and limits'] : []),
    ...(priorityClassName ? ['pods get a PriorityClass that never preempts'] : []),
  ];
}

type Traits = Record<string, string[]>;

function traitsOf({ metadata, spec }: Pod): Traits {
  const pairs = (map: Record<string, string> = {}): string[] => Object.entries(map).map((pair) => pair.join('='));
  const named = (sidecar: boolean): string[] =>
    (spec?.initContainers ?? [])
      .filter(({ restartPolicy }) => (restartPolicy === 'Always') === sidecar)
      .map(({ name }) => name);
  return {
    'the containers': (spec?.containers ?? []).map(({ name }) => name),
    'the native sidecars': named(true),
    'the init containers': named(false),
    'the labels': pairs(metadata.labels),
    'the annotations': Object.keys(metadata.annotations ?? {}),
    'the node selector': pairs(spec?.nodeSelector),
    'tolerations of': (spec?.tolerations ?? [])
      .map(({ key = 'every taint' }) => key)
      .filter((key) => !key.startsWith('node.kubernetes.io/')),
    'the pull secrets': (spec?.imagePullSecrets ?? []).map(({ name = '' }) => name),
  };
}
