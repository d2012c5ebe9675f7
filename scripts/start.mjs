// Shows Skillweave at work on examples/, in the best editor that this machine has.
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CODE_SERVER, installExtension, serve, windowUrl, writeSettings } from './code-server.mjs';
import { findProgram, ROOT, run, VSIX } from './project.mjs';

const EXAMPLES = join(ROOT, 'examples');
const FIRST_SKILL = 'examples/skillr/.skillr/skills/hotfix-review.md';
const SOUND_SKILL = 'examples/skillr/.skillr/skills/code-review.md';

function openOnDesktop(code) {
  console.log('Opening examples/ in VS Code, with Skillweave loaded.');
  run(code, ['--new-window', `--extensionDevelopmentPath=${ROOT}`, EXAMPLES, join(ROOT, FIRST_SKILL)]);
}

async function openInBrowser() {
  const home = join(ROOT, '.tools', 'start');
  // The chat would take the room that the preview needs.
  if (!existsSync(home)) writeSettings(home, { 'workbench.secondarySideBar.defaultVisibility': 'hidden' });
  run(process.execPath, ['scripts/package.mjs']);
  await installExtension(home, VSIX);
  // The editor has a terminal, and every user and web page on this machine can reach a loopback port.
  const password = randomBytes(9).toString('base64url');
  const { host } = await serve(home, { password });
  const url = windowUrl(host, EXAMPLES, { openFile: join(ROOT, FIRST_SKILL) });
  console.log(`\nVS Code is running with Skillweave installed. Open\n\n  ${url}\n`);
  console.log(`and enter the password ${password}\nPress Ctrl+C to stop.`);
}

function showInTerminal() {
  for (const args of [
    ['check', 'examples'],
    ['resolve', SOUND_SKILL],
  ]) {
    console.log(`\n$ node dist/cli.js ${args.join(' ')}\n`);
    const { status } = spawnSync(process.execPath, ['dist/cli.js', ...args], { cwd: ROOT, stdio: 'inherit' });
    // 1 is what `check` says of the examples that are broken on purpose.
    if (status !== 0 && status !== 1) process.exit(status ?? 1);
  }
  console.log(`

No VS Code was found to open (\`code\` or \`code-server\`), so that was the command line. The faults above are there on purpose.
To see them live, with completion and the resolved preview, install the extension in VS Code:

  npm run package
  code --install-extension ${basename(VSIX)}      (or run "Extensions: Install from VSIX...")
  code examples
`);
}

const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
const desktop = hasDisplay && findProgram('code', 'code-insiders', 'codium');
if (desktop) openOnDesktop(desktop);
else if (CODE_SERVER) await openInBrowser();
else showInTerminal();
