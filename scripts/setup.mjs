// Takes a checkout from any state, a fresh clone included, to an up-to-date dist/.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram, MANIFEST, readJson, ROOT, run } from './project.mjs';

const locked = readJson('package-lock.json').packages;

function isInstalled(name) {
  const folder = `node_modules/${name}`;
  const manifest = `${folder}/package.json`;
  return existsSync(join(ROOT, manifest)) && readJson(manifest).version === locked[folder]?.version;
}

if (!Object.keys(MANIFEST.devDependencies).every(isInstalled)) {
  console.log('Installing dependencies…');
  run(findProgram('npm') ?? 'npm', [
    'ci',
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
  ]);
}
run(process.execPath, ['esbuild.mjs', ...process.argv.slice(2)]);
