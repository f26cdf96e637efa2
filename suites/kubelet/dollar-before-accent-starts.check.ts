import { check } from 'kube-relapse';
import { kubernetesIssue } from '../reports.ts';
import { chokesOnTheValue, verifyOddContainerStarts } from './odd-variables.ts';

export default check(
  {
    id: 'kubelet/dollar-before-accent-starts',
    rule: 'A container starts although one of its variables has a dollar sign before a non-ASCII letter.',
    reports: [kubernetesIssue(136323)],
    seconds: 6,
    ...chokesOnTheValue('kubernetes#136323'),
  },
  verifyOddContainerStarts,
);
