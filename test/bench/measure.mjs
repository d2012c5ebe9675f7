import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

export const FLOOR = [join(import.meta.dirname, 'floor.cjs')];

/** A request that takes less is counted as taking this long: below it, no user can tell. */
export const FLOOR_MILLISECONDS = 5;

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export async function timed(action) {
  const start = performance.now();
  const result = await action();
  return { result, milliseconds: performance.now() - start };
}

/** Brings a workspace into the system's file cache, so that no figure is the disk's. */
export const warm = (cwd) => spawnSync(process.execPath, FLOOR, { cwd });

/** Runs Node.js programs in turn, so that all meet the same machine. Gives each one's median, and its last result. */
export function race(rounds, cwd, programs) {
  warm(cwd);
  const runs = programs.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, words] of programs.entries()) {
      const start = performance.now();
      const result = spawnSync(process.execPath, words, { cwd, encoding: 'utf8', maxBuffer: 2 ** 30 });
      runs[index].push({ result, milliseconds: performance.now() - start });
    }
  }
  return runs.map((all) => ({ ...all.at(-1).result, milliseconds: median(all.map((run) => run.milliseconds)) }));
}

export const ms = (value) => `${value < 10 ? value.toFixed(1) : Math.round(value).toLocaleString('en')} ms`;
export const times = (ratio) => `${ratio < 10 ? ratio.toFixed(1) : Math.round(ratio).toLocaleString('en')}x`;
export const count = (value) => value.toLocaleString('en');

/** Prints a Markdown table, and returns the function that adds a row. */
export function table(title, ...headings) {
  const row = (...cells) => console.log(`| ${cells.join(' | ')} |`);
  console.log(`\n### ${title}\n`);
  row(...headings);
  row(...headings.map(() => '---'));
  return row;
}
