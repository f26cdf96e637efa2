name: Nightly

on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:

permissions:
  contents: read

env:
  # These runners have a registry, so a failed pull is an error and never a switch to images built from packages.
  RELAPSE_IMAGE_SOURCE: registry

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        # One release of each minor. The summary job lists them too.
        kubernetes: [1.29.4, 1.30.3, 1.31.4, 1.32.2, 1.33.12, 1.34.3, 1.35.8, 1.36.4, 1.37.0, 1.38.0]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 24, cache: npm }
      - run: npm ci
      - run: npm start -- --slow --kubernetes "$RELEASE" --out "matrix/$RELEASE"
        env:
          RELEASE: ${{ matrix.kubernetes }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with: { name: 'release-${{ matrix.kubernetes }}', path: matrix }

  prove:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 24, cache: npm }
      - run: npm ci
      - run: npm run prove -- --slow
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with: { name: proof, path: relapse-results/proof }

  harness:
    runs-on: ubuntu-24.04
    timeout-minutes: 300
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 24, cache: npm }
      - uses: mamba-org/setup-micromamba@v3
      - run: npm ci
      - name: Download the real operators' CRDs
        run: |
          mkdir "$RUNNER_TEMP/crds" && cd "$RUNNER_TEMP/crds"
          get() { curl --fail --silent --show-error --retry 3 --output "$1" "https://raw.githubusercontent.com/$2"; }
          compliance=ComplianceAsCode/compliance-operator/8ace7156d7039cdadbecd7a7a483ec03959b1cc6 # v1.9.2
          hco=kubevirt/hyperconverged-cluster-operator/f17da29ea1f52e3c00d1e10bf35a4c99a160803c # v1.17.3
          hco_v1=kubevirt/hyperconverged-cluster-operator/a7834653e3ea1cd06a5e3610280c6e24c1b2b518 # v1.18.1
          ssp=kubevirt/ssp-operator/6082925deab71ae62826755d70cbba0398ec8ae9 # v0.24.1
          get compliancesuites.yaml "$compliance/config/crd/bases/compliance.openshift.io_compliancesuites.yaml"
          get compliancescans.yaml "$compliance/config/crd/bases/compliance.openshift.io_compliancescans.yaml"
          get hyperconvergeds.yaml "$hco/deploy/crds/hco00.crd.yaml"
          get hyperconvergeds-v1.18.1-two-versions.yaml "$hco_v1/deploy/crds/hco00.crd.yaml"
          get ssps.yaml "$ssp/config/crd/bases/ssp.kubevirt.io_ssps.yaml"
          echo "RELAPSE_REAL_CRDS=$PWD" >> "$GITHUB_ENV"
      # As root, since one test makes a user and starts a Docker of its own.
      - run: sudo --preserve-env env "PATH=$PATH" npm run test:nightly

  # Red when Kubernetes has published a fix that has no record yet.
  coverage:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
      - uses: actions/checkout@v7
        with: { repository: kubernetes/kubernetes, sparse-checkout: CHANGELOG, path: kubernetes }
      - uses: actions/setup-node@v7
        with: { node-version: 24, cache: npm }
      - run: npm ci
      # Naming the shell turns pipefail on.
      - run: npm run --silent coverage -- kubernetes/CHANGELOG/CHANGELOG-1.[3-9][0-9].md | tee -a "$GITHUB_STEP_SUMMARY"
        shell: bash

  summary:
    needs: [release, prove, harness]
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 24, cache: npm }
      - run: npm ci
      - uses: actions/download-artifact@v8
        with: { pattern: 'release-*', path: matrix, merge-multiple: true }
      - run: npm run matrix -- 1.29.4 1.30.3 1.31.4 1.32.2 1.33.12 1.34.3 1.35.8 1.36.4 1.37.0 1.38.0 --collect --out matrix
