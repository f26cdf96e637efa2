export { GenericContainer, getContainerRuntimeClient } from 'testcontainers';
