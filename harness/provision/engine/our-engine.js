import { getContainerRuntimeClient } from 'testcontainers';

/** For a process that only drives testcontainers. Where DOCKER_HOST does not answer, that goes on to any engine that does. */
export async function requireOurEngine() {
  process.on('uncaughtException', (error) => {
    console.error(error.message);
    process.exit(1);
  });
  const { hostname, pathname } = new URL(process.env.DOCKER_HOST);
  const { modem } = (await getContainerRuntimeClient()).container.dockerode;
  if (hostname ? modem.host !== hostname || modem.socketPath : modem.socketPath !== pathname) {
    throw new Error(`The engine's API does not answer at ${process.env.DOCKER_HOST}.`);
  }
}
