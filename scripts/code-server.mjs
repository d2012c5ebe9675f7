// code-server is VS Code's own workbench and extension host, served to a browser.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { delimiter, dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { findProgram } from './project.mjs';

export const CODE_SERVER = process.env.CODE_SERVER ? resolve(process.env.CODE_SERVER) : findProgram('code-server');

/** Everything that code-server keeps goes below `home`, so the user's own set-up is neither read nor changed. */
function invocation(home, args, variables = {}) {
  const env = {
    ...process.env,
    // Some builds bring the Node.js that they need, beside the launcher.
    PATH: dirname(CODE_SERVER) + delimiter + process.env.PATH,
    EXTENSIONS_GALLERY: '{}',
    XDG_CONFIG_HOME: home,
    XDG_DATA_HOME: home,
    ...variables,
  };
  // With these, it would hand over to a running editor, listen elsewhere, or ask for another password.
  for (const name of ['VSCODE_IPC_HOOK_CLI', 'CODE_SERVER_CONFIG', 'PORT', 'HASHED_PASSWORD']) delete env[name];
  // conda-forge's launcher splits its arguments at spaces, so these paths are relative.
  return [CODE_SERVER, ['--user-data-dir', 'data', '--extensions-dir', 'extensions', ...args], { cwd: home, env }];
}

export function writeSettings(home, settings) {
  const folder = join(home, 'data', 'User');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'settings.json'), JSON.stringify(settings));
}

/** The address of a window on a folder. `paths` are options of the workbench, such as `openFile`. */
export function windowUrl(host, folder, paths = {}) {
  const remote = (path) => `vscode-remote://${host}${pathToFileURL(path).pathname}`;
  const payload = JSON.stringify(Object.entries(paths).map(([option, path]) => [option, remote(path)]));
  return `http://${host}/?${new URLSearchParams({ folder, payload })}`;
}

export async function installExtension(home, vsix) {
  await copyFile(vsix, join(home, 'extension.vsix'));
  await promisify(execFile)(...invocation(home, ['--install-extension', 'extension.vsix', '--force']));
}

/** Serves on a free loopback port until `stop` is called or this process ends. */
export async function serve(home, { password, args = [] } = {}) {
  const [program, allArgs, options] = invocation(
    home,
    [
      ...['--bind-addr', '127.0.0.1:0', '--auth', password ? 'password' : 'none', '--disable-proxy'],
      ...['--disable-telemetry', '--disable-update-check', '--disable-getting-started-override', ...args],
    ],
    { PASSWORD: password },
  );
  // In a group of its own, so that one signal reaches the extension hosts and language servers below it.
  const child = spawn(program, allArgs, { ...options, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const exited = once(child, 'exit');
  const kill = () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
  };
  process.once('exit', kill);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(130));

  let log = '';
  const port = await new Promise((resolvePort, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        log += chunk;
        const listening = /listening on http:\/\/127\.0\.0\.1:(\d+)/.exec(log);
        if (listening) resolvePort(Number(listening[1]));
      });
    }
    exited.then(() => reject(new Error(`code-server ended before it listened:\n${log}`)), reject);
  });

  return {
    host: `localhost:${port}`,
    pid: child.pid,
    async stop() {
      kill();
      await exited;
    },
  };
}
