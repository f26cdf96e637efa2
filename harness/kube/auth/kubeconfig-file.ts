import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { parseLocated, type Located } from '../../base/documents.ts';
import { InputError, messageOf } from '../../base/errors.ts';

export interface KubeconfigSource {
  /** As the user named it. Relative paths inside it start from here. */
  file: string;
  /** Where to read it instead, when it came through a pipe. */
  copy?: string;
}

/** kubectl writes null for what is not set. */
function optional<T>(schema: z.ZodType<T>): z.ZodOptional<z.ZodType<T | undefined>> {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
}

const text = z.union([z.string(), z.number(), z.boolean()], 'expected text').transform(String);
const flag = text.pipe(z.stringbool({ error: 'expected true or false' }));
const texts = z.array(text);

const pluginSchema = z.object({
  apiVersion: optional(text),
  command: text,
  args: optional(texts),
  env: optional(z.array(z.object({ name: text, value: optional(text) }))),
  installHint: optional(text),
  provideClusterInfo: optional(flag),
  interactiveMode: optional(text),
});
export type Plugin = z.infer<typeof pluginSchema>;

const providerSchema = z.object({ name: text, config: optional(z.record(z.string(), optional(text))) });
export type Provider = z.infer<typeof providerSchema>;

const contextSchema = z.object({ cluster: optional(text), user: optional(text) });

const clusterSchema = z.object({
  server: optional(text),
  'certificate-authority': optional(text),
  'certificate-authority-data': optional(text),
  'insecure-skip-tls-verify': optional(flag),
  'tls-server-name': optional(text),
  'proxy-url': optional(text),
  extensions: optional(z.array(z.object({ name: optional(text), extension: z.unknown().optional() }))),
});

const userSchema = z.object({
  token: optional(text),
  tokenFile: optional(text),
  username: optional(text),
  password: optional(text),
  'client-certificate': optional(text),
  'client-certificate-data': optional(text),
  'client-key': optional(text),
  'client-key-data': optional(text),
  as: optional(text),
  'as-uid': optional(text),
  'as-groups': optional(texts),
  'as-user-extra': optional(z.record(z.string(), texts)),
  'auth-provider': optional(providerSchema),
  exec: optional(pluginSchema),
});

const entries = optional(z.array(z.looseObject({ name: optional(text) }).nullable()));
const fileSchema = z.object({
  'current-context': optional(text),
  contexts: entries,
  clusters: entries,
  users: entries,
});

interface Settings {
  context: z.infer<typeof contextSchema>;
  cluster: z.infer<typeof clusterSchema>;
  user: z.infer<typeof userSchema>;
}
const schemas: { [Part in keyof Settings]: z.ZodType<Settings[Part]> } = {
  context: contextSchema,
  cluster: clusterSchema,
  user: userSchema,
};

/** The settings of a context, a cluster or a user, and the file that has them. */
export type Entry<Part extends keyof Settings> = Settings[Part] & { file: string };

/** One kubeconfig. An entry is examined only when it is used, as most files hold some that are stale. */
export class KubeconfigFile {
  readonly currentContext: string | undefined;
  readonly contextNames: string[];
  readonly #file: string;
  readonly #document: Located;
  readonly #content: z.infer<typeof fileSchema>;

  constructor({ file, copy }: KubeconfigSource) {
    const [only, second] = parseLocated(file, read(file, copy), { verbatim: true });
    if (second) {
      throw new InputError(
        `${second.placeOf([])}: a second document starts here, and a kubeconfig is one. ` +
          'Put each in a file of its own, and list the files in KUBECONFIG.',
      );
    }
    this.#file = file;
    this.#document = only ?? { value: {}, placeOf: (): string => file };
    this.#content = this.#checked([], this.#document.value, fileSchema);
    this.currentContext = this.#content['current-context'];
    this.contextNames = (this.#content.contexts ?? []).flatMap((entry) => entry?.name ?? []);
  }

  entry<Part extends keyof Settings>(part: Part, name: string): Entry<Part> | undefined {
    const list = `${part}s` as const;
    const all = this.#content[list] ?? [];
    const index = all.findIndex((entry) => entry && (entry.name ?? '') === name);
    if (index < 0) return undefined;
    return { ...this.#checked([list, index, part], all[index]?.[part] ?? {}, schemas[part]), file: this.#file };
  }

  /** Unlike other files' problems, these do not quote the value, which may be a credential. */
  #checked<T>(at: PropertyKey[], value: unknown, schema: z.ZodType<T>): T {
    const result = schema.safeParse(value);
    if (result.success) return result.data;
    const problems = result.error.issues.map(({ path, message }) => {
      const whole = [...at, ...path];
      return `${this.#document.placeOf(whole)}: ${z.core.toDotPath(whole) || 'this is no kubeconfig'}: ${message}.`;
    });
    throw new InputError(problems.join('\n'));
  }
}

function read(file: string, copy: string | undefined): Buffer {
  try {
    return readFileSync(copy ?? file);
  } catch (error) {
    throw new InputError(`Could not read the kubeconfig ${file}: ${messageOf(error)}`);
  }
}
