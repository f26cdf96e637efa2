// Builds one image with testcontainers. It is a process of its own because, when the daemon refuses a build, the
// library leaves a rejection unhandled and never returns.
import { GenericContainer } from 'testcontainers';
import { requireOurEngine } from '../engine/our-engine.js';

const [context, tag, args] = process.argv.slice(2);

await requireOurEngine();

await GenericContainer.fromDockerfile(context, 'Containerfile')
  .withBuildArgs(JSON.parse(args))
  .withCache(false)
  .build(tag, { deleteOnExit: false });
