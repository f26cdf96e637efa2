import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bareMachine } from './machine.ts';

interface Behaviour {
  /** Shell patterns of the references that it holds, and of those that it can pull. */
  holds?: string;
  pulls?: string;
  /** What a container of the node image prints. */
  inside?: string;
  /** Of its API. */
  address?: string;
  /** What it records of an image that came from a registry. */
  repoDigests?: string[];
  /** Why a pull fails. */
  refusal?: string;
}

/** A bare machine with a `docker` that starts nothing, and writes down what it is asked. */
export function machineWithDocker({
  holds = 'none',
  pulls = 'none',
  inside = 'v1.34.3',
  address = '',
  repoDigests = [],
  refusal = 'x509: unknown authority',
}: Behaviour = {}) {
  const machine = bareMachine();
  const [log, pulled] = [join(machine.folder, 'calls'), join(machine.folder, 'pulled')];
  machine.stub(
    'docker',
    `PATH=/usr/bin:/bin; echo "$*" >>'${log}'; for last; do :; done
    case $1 in
      -v) echo Docker version 28.2.2 ;;
      context) echo ${address} ;;
      run) printf '${inside}' ;;
      save) [ "$2" != --output ] && echo archive ;;
      ps) case $last in label=*=*) echo "\${last##*=}-control-plane" ;; esac ;;
      pull) case $last in ${pulls}) echo "$last" >>'${pulled}' ;; *) echo '${refusal}' >&2; exit 1 ;; esac ;;
      image) case $last in ${holds}) ;; *) grep -qsxF "$last" '${pulled}' || exit 1 ;; esac
        if grep -qsxF "$last" '${pulled}' && [ -n "$PULLED_IMAGE" ]; then echo "$PULLED_IMAGE"; else
          echo '[{"Id":"'"\${IMAGE_ID:-sha256:1d}"'","Created":"2026-01-02T00:00:00Z","RepoDigests":${JSON.stringify(repoDigests)}}]'; fi ;;
    esac`,
  );
  const calls = (verb: string): string[] =>
    (existsSync(log) ? readFileSync(log, 'utf8') : '').split('\n').filter((line) => line.startsWith(verb));
  return { ...machine, calls };
}

/** The start of a Linux program, by default for this machine. */
export function elfHeader(machine: number = process.arch === 'x64' ? 62 : 183): Buffer {
  const header = Buffer.concat([Buffer.from('\x7fELF\x02\x01', 'latin1')], 64);
  header.writeUInt16LE(machine, 18);
  return header;
}
