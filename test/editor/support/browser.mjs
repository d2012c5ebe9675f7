// Starts code-server with the packaged extension installed, and shows it in Chromium.
import { chromium } from 'playwright-core';
import { installExtension, serve, windowUrl, writeSettings } from '../../../scripts/code-server.mjs';
import { findProgram, VSIX } from '../../../scripts/project.mjs';
import { PATIENCE, SETTINGS } from './settings.mjs';

/** `home` is an empty folder for all that the editor keeps. */
export async function launchInBrowser(home, { isRestricted = false, settings } = {}) {
  const executablePath = process.env.CHROMIUM ?? findProgram('chromium', 'chromium-browser', 'google-chrome');
  if (!executablePath)
    throw new Error('code-server needs a browser: put chromium on the PATH, or name it in CHROMIUM.');
  writeSettings(home, { ...SETTINGS, ...settings });
  await installExtension(home, VSIX);

  const server = await serve(home, { args: isRestricted ? [] : ['--disable-workspace-trust'] });
  const browser = await chromium.launch({
    executablePath,
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost'],
  });
  const page = await browser.newPage({
    viewport: { width: 1400, height: 1000 },
    permissions: ['clipboard-read', 'clipboard-write'],
    reducedMotion: 'reduce',
  });
  page.setDefaultTimeout(PATIENCE);
  return {
    page,
    pid: server.pid,
    open: (folder, paths) => page.goto(windowUrl(server.host, folder, paths)),
    async close() {
      await browser.close();
      await server.stop();
    },
  };
}
