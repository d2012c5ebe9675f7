// Packs the built extension into a .vsix in the root of the checkout.
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { MANIFEST, ROOT, VSIX } from './project.mjs';

const MAX_BYTES = 3 * 1024 * 1024;

/** An extension's page reaches a relative image or link only through `repository`. Without one, it goes without. */
function withoutRelativeTargets(text) {
  return text
    .replace(/<picture>[^]*?<\/picture>|<img\s[^>]*src="(?!https:)[^>]*>|!\[[^\]]*\]\((?!https:)[^)]*\)/g, '')
    .replace(/\[([^\]]*)\]\((?!https?:|#)[^)]*\)/g, '$1');
}

/** Returns the path of the copy that is packed. */
function pageFrom(name) {
  const text = readFileSync(join(ROOT, name), 'utf8');
  writeFileSync(join(ROOT, 'dist', name), MANIFEST.repository ? text : withoutRelativeTargets(text));
  return `dist/${name}`;
}

await createVSIX({
  cwd: ROOT,
  packagePath: VSIX,
  dependencies: false,
  allowMissingRepository: true,
  readmePath: pageFrom('README.md'),
  changelogPath: pageFrom('CHANGELOG.md'),
});

const { size } = statSync(VSIX);
if (size > MAX_BYTES) {
  console.error(`The package has ${size} bytes, and may have ${MAX_BYTES}.`);
  process.exitCode = 1;
}
