import { readFileSync } from 'node:fs';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { Problem } from '../../shared/build/problem';
import { buildWorkspace, type BuildResult } from '../build/build';
import { isText } from '../build/contents';
import { realPathToBe, type Drift } from '../build/outputs';
import { enginePath } from '../disk/disk';
import { openFolders } from '../open';
import { displayPath, rootOf, UsageError } from '../targets';
import { headline, severityIn } from './reports/pretty';
import { coloursFor, counted, printable, type Colours } from './terminal';

/** Finding a diff takes the square of its length, and nobody reads a longer one. */
const MAX_CHANGED_LINES = 2000;
const LINES_PER_WRITE = 200;
const CLEAR_LINE = '\r\x1b[K';

export interface BuildFlags {
  readonly out?: string[];
  readonly check?: boolean;
  readonly lenient?: boolean;
  readonly force?: boolean;
}

export async function build({ out, check = false, lenient, force }: BuildFlags): Promise<void> {
  const { stdout, stderr } = process;
  // A shell variable that is not set must not spread skills over the current folder.
  if (out?.includes('')) throw new UsageError('--out needs a folder.');
  const current = enginePath('.');
  const workspace = openFolders([rootOf(current).path]);
  const { tree } = workspace.index;
  // The user may name any folder, but no link in the workspace may lead elsewhere.
  const outputs = out?.map(enginePath).map((path) => {
    const realPath = tree.inside(path) === undefined ? realPathToBe(path) : tree.realPathOf(path);
    if (realPath !== undefined) return realPath;
    throw new UsageError(`Cannot build in ${displayPath(path)}: it is a broken link, or leads out of the workspace.`);
  });

  const showsProgress = stderr.isTTY && !check;
  const result = await buildWorkspace(workspace, {
    outputs: outputs && [...new Set(outputs)],
    lenient,
    force,
    onDrift: check ? (drift) => stdout.write(diffOf(drift, coloursFor(stdout))) : undefined,
    onProgress: (done, total) => showsProgress && stderr.write(`${CLEAR_LINE}Building ${done} of ${total}`),
  });
  if (showsProgress) stderr.write(CLEAR_LINE);
  const colours = coloursFor(stderr);
  // A ring of thousands gives megabytes of problems. Holding all their lines at once is dearer than writing them.
  for (let start = 0; start < result.problems.length; start += LINES_PER_WRITE) {
    const problems = result.problems.slice(start, start + LINES_PER_WRITE);
    stderr.write(problems.map((problem) => `${lineOf(problem, current, colours)}\n`).join(''));
  }
  stdout.write(`${summaryOf(result, check)}\n`);
  if (!result.succeeded || (check && result.written + result.removed > 0)) process.exitCode = 1;
}

function lineOf(problem: Problem, from: string, colours: Colours): string {
  const file = displayPath(problem.path, from);
  if ('diagnostic' in problem) return headline(file, problem.diagnostic, colours);
  return `${colours.bold(printable(file))}: ${severityIn(colours, problem.severity)}: ${printable(problem.message)}`;
}

function summaryOf({ written, unchanged, removed, handWritten, succeeded }: BuildResult, isCheck: boolean): string {
  const counts = isCheck
    ? `${written} to write, ${unchanged} up to date, ${removed} to remove`
    : `${written} written, ${unchanged} unchanged, ${removed} removed`;
  return [
    `Skill folders: ${counts}.`,
    ...(handWritten > 0 ? [`${counted(handWritten, 'hand-written skill')} left alone.`] : []),
    ...(succeeded ? [] : ['Not all could be built.']),
    ...(isCheck && written + removed > 0 ? ['Run "skillweave build".'] : []),
  ].join(' ');
}

function diffOf({ path, exists, wanted }: Drift, colours: Colours): string {
  const file = printable(displayPath(path));
  const sides = [exists ? readFileSync(path) : undefined, wanted];
  const [before = '', after = ''] = sides.map((bytes) => bytes?.toString().replaceAll('\r\n', '\n'));
  if (sides.some((bytes) => bytes && !isText(bytes))) return `${file} differs.\n`;
  if (before === after) return `${file} ${exists && wanted ? 'has another mode' : 'differs'}.\n`;
  const names = [exists ? `a/${file}` : '/dev/null', wanted ? `b/${file}` : '/dev/null'] as const;
  const options = { context: 3, maxEditLength: MAX_CHANGED_LINES, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch(...names, before, after, undefined, undefined, options);
  if (patch === undefined) return `${file} differs in more than ${MAX_CHANGED_LINES} lines.\n`;
  const paint: Record<string, Colours['red'] | undefined> = { '-': colours.red, '+': colours.green, '@': colours.cyan };
  return patch.replace(/[^\n]+/g, (line) => (paint[line.charAt(0)] ?? String)(printable(line)));
}
