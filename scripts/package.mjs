// Packs the built extension into a .vsix in the root of the checkout.
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { MANIFEST, ROOT, VSIX } from './project.mjs';

const MAX_BYTES = 3 * 1024 * 1024;

/** An extension's page can reach a relative image or link only through `repository`. Without one, it goes without. */
function standaloneReadme() {
  const readmePath = 'dist/README.md';
  const text = readFileSync(join(ROOT, 'README.md'), 'utf8')
    .replace(/!\[[^\]]*\]\((?!https:)[^)]*\)|<img [^>]*src="(?!https:)[^>]*>/g, '')
    .replace(/\[([^\]]+)\]\((?!https?:|#)[^)]*\)/g, '$1');
  writeFileSync(join(ROOT, readmePath), text);
  return { readmePath, allowMissingRepository: true, rewriteRelativeLinks: false };
}

await createVSIX({
  cwd: ROOT,
  packagePath: VSIX,
  dependencies: false,
  ...(!MANIFEST.repository && standaloneReadme()),
});

const { size } = statSync(VSIX);
if (size > MAX_BYTES) {
  console.error(`The package has ${size} bytes, and may have ${MAX_BYTES}.`);
  process.exitCode = 1;
}
