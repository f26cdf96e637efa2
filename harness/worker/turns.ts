/** Runs work when its turn has come. */
export type Turn = <T>(work: () => Promise<T>) => Promise<T>;

/** What a task asks of the others on its cluster. */
export interface Claim {
  /** Who shares its turn: with `undefined` everyone, with a name those who give it too, with `true` nobody. */
  sharers: true | string | undefined;
  /** All that it disturbs is the spare node, so its turn may begin while others are at work elsewhere. */
  keepsToSpareNode?: boolean;
  /** A change to any node would spoil it, even to one that it does not use. */
  watchesNodes?: boolean;
}

interface Member extends Claim {
  ended: Promise<void>;
}

/** Gives the cluster to one group of tasks at a time: first all who can share it, then each that must be by itself. */
export class Turns {
  private readonly groups = new Map<string | symbol | undefined, Member[]>([[undefined, []]]);

  /** All must reserve before any takes its turn, and all that reserve must take it. */
  reserve(claim: Claim): Turn {
    const key = claim.sharers === true ? Symbol('alone') : claim.sharers;
    let end = (): void => undefined;
    const group = this.groups.get(key) ?? [];
    this.groups.set(key, group);
    group.push({ ...claim, ended: new Promise((resolve) => (end = resolve)) });
    return async (work) => {
      await Promise.all(this.ahead(group).map(({ ended }) => ended));
      return work().finally(end);
    };
  }

  async over(): Promise<void> {
    await Promise.all([...this.groups.values()].flat().map(({ ended }) => ended));
  }

  /** The tasks that must end before this group begins. */
  private ahead(group: Member[]): Member[] {
    const [sharing = [], ...apart] = this.groups.values();
    const isAside = (members: Member[]): boolean => members.every(({ keepsToSpareNode }) => keepsToSpareNode);
    const order = [sharing, ...apart.filter(isAside), ...apart.filter((one) => !isAside(one))];
    const isInTheWay = (member: Member): boolean =>
      !isAside(group) || !sharing.includes(member) || [member.watchesNodes, member.keepsToSpareNode].includes(true);
    return order.slice(0, order.indexOf(group)).flat().filter(isInTheWay);
  }
}
