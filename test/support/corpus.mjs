import { existsSync, readFileSync } from 'node:fs';

/** The files of `../shared/corpus/NAME.jsonl` by path, or nothing if that is not there. */
export function corpus(name) {
  const file = new URL(`../../../shared/corpus/${name}.jsonl`, import.meta.url);
  if (!existsSync(file)) return undefined;
  const entries = readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return Object.fromEntries(entries.map(({ source, path = source, text }, index) => [`${index}/${path}`, text]));
}
