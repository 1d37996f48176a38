import { join } from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { expect } from 'vitest';
import { PASSWORD } from './support/client.js';
import { findProgram } from './support/services.js';

export const chromiumPath = process.env.CHROMIUM ?? findProgram('chromium', 'chromium-browser', 'google-chrome');

const DESKTOP = { width: 1280, height: 900 };
const PHONE = { width: 375, height: 760 };

export function launchBrowser() {
  return chromium.launch({ executablePath: chromiumPath, args: ['--disable-gpu', '--disable-quic'] });
}

/** One person's browser, with the steps that journeys are made of. */
export async function visit(browser, url, options = {}) {
  const context = await browser.newContext({ baseURL: url, viewport: DESKTOP, ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(30_000);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));

  const user = {
    page,
    press: (name) => page.getByRole('button', { name, exact: true }).first().click(),
    follow: (name) => page.getByRole('link', { name, exact: true }).first().click(),
    see: (text) => page.getByText(text).first().waitFor(),
    lose: (text) => page.getByText(text).first().waitFor({ state: 'detached' }),
    async fill(fields) {
      for (const [label, value] of Object.entries(fields))
        await page.getByLabel(label, { exact: true }).last().fill(value);
    },
    upload: (name, content) =>
      page
        .locator('input[type=file]')
        .setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) }),
    async download(name) {
      const [download] = await Promise.all([page.waitForEvent('download'), user.follow(name)]);
      return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
    },
    /** Reads the link or key that a dialog shows, and closes it. */
    async secret() {
      const value = await page.locator('dialog input[readonly]').inputValue();
      await user.press('Done');
      return value;
    },
    async accept(link, fields) {
      await page.goto(link);
      await user.fill({ ...fields, Password: PASSWORD });
      await user.press('Accept');
      await user.see('Sign out');
    },

    /** Checks the page as it stands, wide and on a phone. With SCREENSHOTS set to a folder, saves pictures of both. */
    async inspect(name) {
      await page.waitForFunction(() => !document.querySelector('.skeleton, [aria-busy=true]'));
      if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
      const findings = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
      expect.soft([...faults, ...findings], name).toEqual([]);
      for (const [device, viewport] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
        await page.setViewportSize(viewport);
        expect
          .soft(await page.evaluate(() => document.documentElement.scrollWidth), `${name} overflows`)
          .toBeLessThanOrEqual(viewport.width);
        const folder = process.env.SCREENSHOTS;
        if (folder) await page.screenshot({ path: join(folder, `${device}-${name}.png`), fullPage: true });
      }
    },
  };
  return user;
}
