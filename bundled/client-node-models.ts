export type * from '@kubernetes/client-node/dist/gen/models/all.js';
