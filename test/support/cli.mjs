// The built command line, as users run it.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

export function skillweave(cwd, ...words) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...words], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return { status, stdout, stderr };
}

/** The diagnostics of `check`, as its JSON report gives them. */
export function findings(cwd, ...paths) {
  return JSON.parse(skillweave(cwd, 'check', ...paths, '--format', 'json').stdout).diagnostics;
}
