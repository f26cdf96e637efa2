import { z } from 'zod';
import { bugSchema, milestoneSchema } from '../bugs/bugs.ts';
import { sightingSchema } from '../bugs/measurements.ts';

export const schemaVersion = 1;

export const verdictSchema = z.enum(['pass', 'fail', 'known-bug', 'skipped', 'inconclusive']);
export type Verdict = z.infer<typeof verdictSchema>;

const judgementSchema = z.object({
  name: z.string(),
  verdict: verdictSchema.exclude(['skipped']),
  reason: z.string().optional(),
  observed: z.string().optional().describe('What was seen and what should have been, in plain words.'),
  expected: z.string().optional(),
  lastSeen: z.string().optional(),
  remedy: z.string().optional().describe('The next step, where the judgement is inconclusive.'),
});
export type Judgement = z.infer<typeof judgementSchema>;

const markSchema = z.object({
  atMs: z.number().describe('Milliseconds since the check started.'),
  type: z
    .enum(['state', 'restart', 'event', 'action', 'deleted'])
    .describe('A state lasts until the next state or the deletion; the others are instants.'),
  text: z.string(),
});
export type Mark = z.infer<typeof markSchema>;

const stretch = { fromMs: z.number(), toMs: z.number() };

const timelineSchema = z.object({
  lanes: z.array(z.object({ name: z.string(), marks: z.array(markSchema) })),
  steps: z.array(z.object({ type: z.enum(['given', 'verify']), name: z.string(), held: z.boolean(), ...stretch })),
  gaps: z.array(z.object(stretch)).describe('Stretches in which a watch may have missed changes.'),
});
export type Timeline = z.infer<typeof timelineSchema>;

export const subjectKindSchema = z.enum(['cluster', 'real-operator', 'reference-operator']);
export type SubjectKind = z.infer<typeof subjectKindSchema>;

// A typed record is strict, and a stored one is open to what a later release adds.
const storedMilestoneSchema = z.object(milestoneSchema.shape);

const citedBugSchema = z.object({
  ...bugSchema.shape,
  introduced: storedMilestoneSchema.optional(),
  fixedIn: z.array(storedMilestoneSchema),
  listed: z.boolean().describe("Whether its record lists the cluster's release."),
  seen: sightingSchema.optional().describe('Left out where the check could not tell, or only cites the bug.'),
  shownBy: z.array(z.string()).describe('The judgements that were broken in the way of this bug.'),
});
export type CitedBug = z.infer<typeof citedBugSchema>;

const firstResultSchema = z.object({
  id: z.string().describe('AREA/RULE'),
  rule: z.string(),
  reports: z.array(z.string()),
  bugs: z.array(citedBugSchema).optional(),
  slow: z.boolean(),
  verdict: verdictSchema,
  subject: z.string().describe('"cluster", "reference operator", or the name and version of a real operator.'),
  subjectKind: subjectKindSchema,
  reason: z.string(),
  remedy: z.string().optional().describe('The next step for a skipped or an inconclusive check.'),
  durationMs: z.number(),
  judgements: z.array(judgementSchema),
  shortcuts: z.array(z.string()),
  notes: z.array(z.string()),
  timeline: timelineSchema,
  evidence: z.string().optional().describe('A folder, relative to results.json.'),
  evidenceFiles: z.array(z.string()).optional().describe('Relative to that folder.'),
  rerun: z.string().describe('The command that runs this check again.'),
  repeats: z.array(verdictSchema).optional().describe('With --repeat, the verdict of each round.'),
});

const checkResultSchema = firstResultSchema.extend({
  firstAttempt: firstResultSchema
    .pick({
      verdict: true,
      reason: true,
      remedy: true,
      durationMs: true,
      judgements: true,
      timeline: true,
      evidence: true,
      evidenceFiles: true,
    })
    .optional()
    .describe('Where this is a second attempt: the first, which was inconclusive and saw nothing broken.'),
});
export type CheckResult = z.infer<typeof checkResultSchema>;

export const clusterIdentitySchema = z.object({
  version: z.string().describe("The API server's gitVersion."),
  provider: z.enum(['kind', 'microshift', 'existing']),
  server: z.string(),
  context: z.string(),
  inCluster: z
    .boolean()
    .optional()
    .describe('It ran in a pod, so the context names the cluster and the server does not.'),
  uid: z.string().optional().describe('The UID of the kube-system namespace.'),
  openshift: z.string().optional().describe("OpenShift's own version."),
  microshift: z.boolean().optional().describe('That OpenShift is a MicroShift.'),
  emulatedVersion: z.string().optional().describe('The older minor release that the API server behaves as.'),
  nodeImage: z.string().optional(),
  digests: z
    .record(z.string(), z.string())
    .optional()
    .describe("Of a user's own build: the SHA-256 of each program, or the node image's id."),
  nodes: z.array(
    z.object({
      name: z.string(),
      kubeletVersion: z.string(),
      runtime: z.string().optional().describe('As in containerd://2.2.0.'),
      proxyVersion: z.string().optional().describe("The tag of its kube-proxy's image."),
      obstacle: z.string().optional().describe("Why the run's pods could not go there."),
    }),
  ),
});
export type ClusterIdentity = z.infer<typeof clusterIdentitySchema>;

export const resultsSchema = z.object({
  schemaVersion: z.literal(schemaVersion),
  runId: z.string(),
  suiteVersion: z.string(),
  startedAt: z.iso.datetime(),
  durationMs: z.number(),
  cluster: clusterIdentitySchema,
  selected: z.array(z.string()).describe('The ids of all the checks selected, over all shards.'),
  excluded: z.array(z.string()).optional().describe('The ids that --exclude or the config left out.'),
  shard: z.object({ index: z.int().min(1), total: z.int().min(1) }).optional(),
  earlier: z
    .object({
      passed: z.array(z.string()).describe('The ids that passed there, and so were not run again.'),
      blocked: z.array(z.string()).describe('The ids that blocked there.'),
    })
    .optional()
    .describe('Of a run with --failed: the runs on the same cluster whose results it replaced.'),
  ended: z
    .enum(['finished', 'interrupted', 'running'])
    .describe('"running" is what a killed run leaves. Unless "finished", checks[] may lack selected checks.'),
  checks: z.array(checkResultSchema),
  bugs: z
    .array(z.object({ id: z.string(), symptom: z.string(), verdict: verdictSchema, checks: z.array(z.string()) }))
    .optional()
    .describe('The distinct bugs that the checks found, worst first.'),
  leftovers: z.array(z.string()).describe('What clean-up could not remove.'),
});
export type Results = z.infer<typeof resultsSchema>;
