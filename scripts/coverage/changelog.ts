// Reads one of Kubernetes' CHANGELOG-1.N.md files for the fixes that want a record.
import semver from 'semver';

export interface Fix {
  release: string;
  /** A pull request, as in kubernetes#135628, or a CVE. */
  name: string;
  text: string;
}

/** An entry runs up to its pull request and author, and may end with the groups that own the code. */
const entry = /([^]*?)\(\[#(\d+)\]\([^)]*\), \[@[^)]*\)\)(?: \[SIG ([^\]]*)\])?/g;

/** These own kubectl, kubeadm, the builds and the tests, and no part of a running cluster. */
const otherGroups = ['CLI', 'Cluster Lifecycle', 'Release', 'Testing'];

function isOfAnotherProgram(text: string, groups: string | undefined): boolean {
  const owners = groups?.split(/, | and /);
  return /^`?kube(adm|ctl)`?:/i.test(text) || !!owners?.every((owner) => otherGroups.includes(owner));
}

function wantsRecord(release: string, heading: string, text: string): boolean {
  if (semver.patch(release) === 0) return /\b(fix|resolv).*\b(regression\b|CVE-)/i.test(text);
  // Authors file fixes under every heading.
  return /bug|failing|must read/i.test(heading) || /\b(fix|resolv|revert|regression|CVE-)/i.test(text);
}

/** Its releases, and of a patch all fixes, of an X.Y.0 the regressions and CVEs. Alphas, betas and candidates are left out. */
export function readChangelog(markdown: string): { releases: string[]; fixes: Fix[] } {
  const releases: string[] = [];
  const fixes = new Map<string, Fix>();
  const [, ...parts] = markdown.split(/^\uFEFF?# v(\d+\.\d+\.\d+\S*)\s*$/m);
  for (let at = 0; at < parts.length; at += 2) {
    const [release = '', notes = ''] = parts.slice(at);
    if (semver.prerelease(release)) continue;
    releases.push(release);
    for (const section of notes.split(/^#{2,} /m)) {
      const [heading = '', ...lines] = section.split(/\r?\n/);
      const cve = /^CVE-\d+-\d+/.exec(heading)?.[0];
      if (cve) fixes.set(cve, { release, name: cve, text: heading });
      for (const [, words = '', number, groups] of lines.join('\n').matchAll(entry)) {
        const text = words.replace(/^\s*-/, '').replace(/\s+/g, ' ').trim();
        const name = `kubernetes#${number}`;
        if (wantsRecord(release, heading, text) && !isOfAnotherProgram(text, groups)) {
          fixes.set(name, { release, name, text });
        }
      }
    }
  }
  return { releases, fixes: [...fixes.values()] };
}
