import { Unmet } from '../judge/outcomes.ts';
import { describePermissions, remedyFor, type Permission } from '../judge/roles.ts';
import type { KubeClient } from '../kube/client.ts';
import { SelfSubjectAccessReview } from '../kube/kinds.ts';
import type { Kind } from '../kube/objects.ts';

const verbsOnAKind = ['get', 'list', 'watch', 'create', 'patch', 'delete'];

/** Asks the cluster what our user may do, each question once. */
export class Permissions {
  private readonly answers = new Map<string, Promise<boolean>>();

  constructor(private readonly client: KubeClient) {}

  /** Throws `Unmet` unless the user may do these things and work with these kinds. */
  async require(permissions: Permission[], kinds: Kind[] = []): Promise<void> {
    if (await this.allowed({ verb: '*', group: '*', resource: '*' })) return;
    const asked = [...permissions, ...(await Promise.all(kinds.map((kind) => this.toWorkWith(kind)))).flat()];
    const answers = await Promise.all(asked.map((permission) => this.allowed(permission)));
    const denied = asked.filter((_, index) => !answers[index]);
    if (denied.length === 0) return;
    throw new Unmet(`no permission to ${describePermissions(denied)}`, await remedyFor(denied));
  }

  private async toWorkWith(kind: Kind): Promise<Permission[]> {
    if (!(await this.client.serves(kind))) return [];
    const { group, plural } = await this.client.resourceOf(kind);
    return verbsOnAKind.map((verb) => ({ verb, group, resource: plural }));
  }

  private allowed(resourceAttributes: Permission): Promise<boolean> {
    const key = describePermissions([resourceAttributes]);
    const review: SelfSubjectAccessReview = { ...SelfSubjectAccessReview, metadata: {}, spec: { resourceAttributes } };
    const answer = this.answers.get(key) ?? this.client.create(review).then(({ status }) => status?.allowed === true);
    this.answers.set(key, answer);
    return answer;
  }
}
