// Which published role grants a permission. It is read from the roles themselves, so it cannot drift from them.
import { z } from 'zod';
import { readValidated } from '../base/documents.ts';
import { packagePath } from '../base/locations.ts';
import { permissionRemedy } from './outcomes.ts';

export interface Permission {
  verb: string;
  group?: string;
  resource: string;
  subresource?: string;
}

/** The less powerful comes first. */
const roleFiles = ['docs/rbac.yaml', 'docs/rbac-sensitive.yaml'];

const names = z.array(z.string());
const roleSchema = z.object({
  // A rule on a URL names no group and no resource.
  rules: z.array(
    z.object({
      apiGroups: names.default([]),
      resources: names.default([]),
      verbs: names,
      resourceNames: names.optional(),
    }),
  ),
});
type Role = z.infer<typeof roleSchema>;

let roles: Promise<Role[]> | undefined;

/** What to grant for permissions that were denied, on the object of this name if it was one object. */
export async function remedyFor(denied: Permission[], name: string = ''): Promise<string> {
  const published = await (roles ??= Promise.all(
    roleFiles.map((file) => readValidated(packagePath(file), roleSchema)),
  ));
  const granting = denied.map((one) => roleFiles[published.findIndex((role) => grants(role, one, name))]);
  const files = roleFiles.filter((file) => granting.includes(file));
  const rest = denied.filter((_, index) => !granting[index]);
  const sentences = [
    files.length > 0 && `Grant the ${files.length > 1 ? 'roles' : 'role'} in ${files.join(' and ')}.`,
    rest.length > 0 && `Grant a role of your own to ${describePermissions(rest)}, which no role in docs/ allows.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

/** The same, for RBAC's own refusal of a request. */
export async function remedyForDenial(message: string): Promise<string> {
  const [, verb, resource, group] = /cannot (\w+) resource "([^"]+)" in API group "([^"]*)"/.exec(message) ?? [];
  if (!verb || !resource) return permissionRemedy;
  const [parent = '', subresource] = resource.split('/');
  return remedyFor([{ verb, group, resource: parent, subresource }], /"([^"]+)" is forbidden/.exec(message)?.[1]);
}

function grants({ rules }: Role, { verb, group = '', resource, subresource }: Permission, name: string): boolean {
  const has = (list: string[], item: string): boolean => list.includes(item) || list.includes('*');
  return rules.some(
    ({ apiGroups, resources, verbs, resourceNames = [name] }) =>
      has(apiGroups, group) &&
      has(resources, subresource ? `${resource}/${subresource}` : resource) &&
      has(verbs, verb) &&
      resourceNames.includes(name),
  );
}

/** "get/list secrets, create pods/exec". */
export function describePermissions(permissions: Permission[]): string {
  const verbsOn = (target: string): string =>
    [...new Set(permissions.filter((one) => targetOf(one) === target).map(({ verb }) => verb))].join('/');
  return [...new Set(permissions.map(targetOf))].map((target) => `${verbsOn(target)} ${target}`).join(', ');
}

function targetOf({ group, resource, subresource }: Permission): string {
  return `${resource}${group ? `.${group}` : ''}${subresource ? `/${subresource}` : ''}`;
}
