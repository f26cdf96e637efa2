import { attempt, expect, type Scene } from 'kube-relapse';

type Answer<Reply> = Awaited<ReturnType<typeof attempt<Reply>>>;

/** The server's yes or no to a request. A connection that was dropped is neither, and leaves the check inconclusive. */
export function answerTo<Reply>(
  { given }: Scene,
  what: string,
  request: () => Promise<Reply>,
  statuses?: number[],
): Promise<Answer<Reply>> {
  return given(`the server answers ${what}`, async () => {
    const answer = await attempt(request, { statuses });
    expect(answer.outcome).not.toBe('dropped');
    return answer;
  });
}

/** The fate of a request that may panic its handler, which drops the connection. `another` is one that does not. */
export async function fateOf<Reply>(
  { given }: Scene,
  request: () => Promise<Reply>,
  another: () => Promise<unknown>,
): Promise<Answer<Reply>> {
  await given('the server takes another request just before', another);
  // Twice, since one dropped connection may be the network's doing.
  const [first, second] = [await attempt(request), await attempt(request)];
  await given('the server takes another request just after', another);
  await given('both tries meet the same fate', () => expect(second.outcome).toBe(first.outcome));
  return first;
}
