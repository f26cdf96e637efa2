import { InputError, messageOf } from '../base/errors.ts';

/** What a user's module exports. The command's loader, and vitest's, both take TypeScript here. */
export async function importExports(file: string): Promise<Record<string, unknown>> {
  const module = (await import(file).catch((error: unknown) => {
    throw new InputError(`${file}: ${messageOf(error)}`);
  })) as Record<string, unknown>;
  if (module.default === undefined) throw new InputError(`${file}: it has no default export.`);
  return module;
}

export async function importDefault(file: string): Promise<unknown> {
  return (await importExports(file)).default;
}
