import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const onPath = (name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name));

/** Chromium on the PATH, or where CHROMIUM points. Without it, browser tests are skipped, except in CI. */
export const chromiumPath =
  process.env.CHROMIUM ?? ['chromium', 'chromium-browser', 'google-chrome'].flatMap(onPath).find(existsSync);

if (!chromiumPath) {
  if (process.env.CI) throw new Error('Chromium is not installed.');
  process.stderr.write('Skipping the browser tests: Chromium is not on the PATH.\n');
}

export function launchBrowser() {
  return chromium.launch({ executablePath: chromiumPath, args: ['--disable-quic', '--disable-background-networking'] });
}
