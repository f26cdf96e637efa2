import { defineConfig } from 'kube-relapse';

export default defineConfig({
  builtInChecks: false,
  folders: [{ suites: 'suites', fixtures: 'fixtures' }],
  product: { name: 'Widgets', version: '1.0' },
  waivers: 'waivers.yaml',
});
