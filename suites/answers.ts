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
