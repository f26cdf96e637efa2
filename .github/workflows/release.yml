name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

env:
  # These runners have a registry, so a failed pull is an error and never a switch to images built from packages.
  RELAPSE_IMAGE_SOURCE: registry

jobs:
  certify:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 24 }
      - name: The tag names the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node --print "require('./package.json').version")"
      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck
      - run: npm run test:unit
      - run: npm run relapse -- cluster up
      - run: npm run test:package
      - run: npm run certify -- --fail-on outage --waivers .github/waivers.yaml --out certification
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with: { name: certification, path: certification, include-hidden-files: true }

  publish:
    needs: certify
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      - uses: actions/setup-node@v7
        with: { node-version: 24 }
      - run: npm ci
      - uses: actions/download-artifact@v8
        with: { name: certification, path: certification }
      - run: npm run verify -- certification
      - run: npm pack
      - run: tar --create --gzip --file certification.tar.gz certification
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes kube-relapse-*.tgz certification.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
