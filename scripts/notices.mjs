import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

/** Minifying drops the licence of each bundled package, and those licences ask to be passed on. */
export function writeNotices(builds, file) {
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
    const texts = readdirSync(folder)
      .filter((entry) => /^(licen[cs]e|notice|thirdpartynotices)/i.test(entry))
      .map((entry) => readFileSync(`${folder}/${entry}`, 'utf8').trim());
    return [`${name} ${version} (${license})`, ...texts].join('\n\n');
  });
  const heading = 'The bundles in this folder contain the following packages.';
  writeFileSync(file, `${[heading, ...notices].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`);
}
