// Builds one image with testcontainers. It is a process of its own because, when the daemon refuses a build, the
// library leaves a rejection unhandled and never returns.
import { GenericContainer, getContainerRuntimeClient } from '#bundled/testcontainers';

const [context, tag, args] = process.argv.slice(2);

process.on('uncaughtException', (error) => {
  console.error(error.message);
  process.exit(1);
});

// Where DOCKER_HOST does not answer, the library goes on to whichever engine does.
const { hostname, pathname } = new URL(process.env.DOCKER_HOST);
const { modem } = (await getContainerRuntimeClient()).container.dockerode;
if (hostname ? modem.host !== hostname || modem.socketPath : modem.socketPath !== pathname) {
  throw new Error(`The engine's API does not answer at ${process.env.DOCKER_HOST}.`);
}

await GenericContainer.fromDockerfile(context, 'Containerfile')
  .withBuildArgs(JSON.parse(args))
  .withCache(false)
  .build(tag, { deleteOnExit: false });
