import { fileURLToPath } from 'node:url';

/** A path under portal/. This file lies one level down, both as source and when built. */
export function portalPath(relative: string): string {
  return fileURLToPath(new URL(`../${relative}`, import.meta.url));
}
