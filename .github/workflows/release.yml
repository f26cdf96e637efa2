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
      - run: npm run certify -- --config .github/certification.yaml --out certification
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with: { name: certification, path: certification, include-hidden-files: true }

  image:
    needs: certify
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    permissions:
      contents: read
      packages: write
    strategy:
      matrix:
        include:
          - { arch: amd64, runner: ubuntu-24.04 }
          - { arch: arm64, runner: ubuntu-24.04-arm }
    env:
      ARCH: ${{ matrix.arch }}
    steps:
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      - uses: actions/setup-node@v7
        with: { node-version: 24 }
      - run: npm ci
      - run: echo "IMAGE=ghcr.io/${GITHUB_REPOSITORY,,}/runner:$GITHUB_REF_NAME-$ARCH" >> "$GITHUB_ENV"
      - run: npm run relapse -- images --runner "$IMAGE" --engine docker
      - name: It starts as any user, with a read-only root and no network
        run: docker run --rm --read-only --tmpfs /tmp --user 54321 --network none "$IMAGE" list
      - run: docker save "$IMAGE" | gzip > "runner-$ARCH.tar.gz"
        shell: bash
      - uses: actions/upload-artifact@v7
        with: { name: 'runner-${{ matrix.arch }}', path: 'runner-*.tar.gz' }
      - run: docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$GH_TOKEN"
        env:
          GH_TOKEN: ${{ github.token }}
      - run: docker push "$IMAGE"

  publish:
    needs: image
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
      packages: write
    steps:
      - uses: actions/checkout@v7
        with: { persist-credentials: false }
      - uses: actions/setup-node@v7
        with: { node-version: 24 }
      - run: npm ci
      - uses: actions/download-artifact@v8
        with: { name: certification, path: certification }
      - run: npm run verify -- certification
      - name: Join the runner images under one tag, and name it in the manifests
        run: |
          image="ghcr.io/${GITHUB_REPOSITORY,,}/runner:$GITHUB_REF_NAME"
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$GH_TOKEN"
          docker buildx imagetools create --tag "$image" "$image-amd64" "$image-arm64"
          sed --in-place "s|registry.example.com/kube-relapse/runner|$image|" docs/in-cluster/*.yaml
          tar --create --gzip --file in-cluster.tar.gz docs/in-cluster* docs/rbac*.yaml
        env:
          GH_TOKEN: ${{ github.token }}
      - uses: actions/download-artifact@v8
        with: { pattern: 'runner-*', merge-multiple: true }
      - run: npm pack
      - run: tar --create --gzip --file certification.tar.gz certification
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes kube-relapse-*.tgz ./*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
