import { z } from 'zod';

export const sightingSchema = z.enum(['present', 'absent']);
export type Sighting = z.infer<typeof sightingSchema>;

export const measurementsSchema = z.object({
  schemaVersion: z.literal(1),
  releases: z.record(z.string(), z.record(z.string(), sightingSchema)),
});

/**
 * By release, then by bug: what runs saw. A bug that no check could judge there is left out. What a build showed stands
 * under RELEASE+NAME, so that it is never taken for the upstream release.
 */
export type Measurements = z.infer<typeof measurementsSchema>['releases'];

export function releasesWhere(measurements: Measurements, id: string, sighting: Sighting): string[] {
  return Object.keys(measurements).filter((release) => measurements[release]?.[id] === sighting);
}

export function isOfBuild(measuredOn: string): boolean {
  return measuredOn.includes('+');
}
