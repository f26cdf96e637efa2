import { InputError, messageOf } from '../base/errors.ts';

/** The default export of a user's module. The command's loader, and vitest's, both take TypeScript here. */
export async function importDefault(file: string): Promise<unknown> {
  const module = (await import(file).catch((error: unknown) => {
    throw new InputError(`${file}: ${messageOf(error)}`);
  })) as { default?: unknown };
  if (module.default === undefined) throw new InputError(`${file}: it has no default export.`);
  return module.default;
}
