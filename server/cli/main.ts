#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import { causeOf } from '../disk/disk';
import { loadBundle } from '../open';
import type { build, BuildFlags } from './build';
import { check, REPORT_FORMATS } from './check';
import { graph } from './graph';
import { addVariable, resolve } from './resolve';
import { printable } from './terminal';

const EXIT_USAGE = 2;

function formatOption(choices: readonly string[]): Option {
  return new Option('--format <format>', 'how to print').choices(choices).default(choices[0]);
}

function fail(message: string): void {
  process.stderr.write(`skillweave: ${printable(message)}\n`);
  process.exitCode = EXIT_USAGE;
}

const program = new Command('skillweave')
  .description('Checks and resolves AI skills and prompts that are composed from shared parts.')
  .version(version)
  .exitOverride()
  .hook('preAction', (_, command) => {
    // A command ends before inlining pays for itself: without it, optimised code arrives much sooner.
    if (command.name() !== 'lsp') setFlagsFromString('--no-turbo-inlining');
  });

program
  .command('check')
  .description('report every fault')
  .argument('[path...]', 'files or folders', ['.'])
  .option('--strict', 'exit 1 on warnings too')
  .addOption(formatOption(REPORT_FORMATS))
  .action(check);

program
  .command('resolve')
  .description('print what the model will read')
  .argument('<file-or-slug>')
  .option('--skill <name>', 'which skill, where the file holds several')
  .option('--render', 'fill placeholders')
  .option('--var <name=value>', 'a value for a placeholder; implies --render', addVariable)
  .addOption(formatOption(['text', 'json']))
  .action(resolve);

program
  .command('graph')
  .description('print the include graph')
  .argument('[file-or-slug]', 'only this skill, what it includes and what includes it')
  .addOption(formatOption(['tree', 'mermaid', 'dot', 'json']))
  .action(graph);

program
  .command('build')
  .description('write each skill, flattened, to where agents read it')
  .option('--out <folder>', 'write here instead; may be repeated', (folder, earlier?: string[]) => [
    ...(earlier ?? []),
    folder,
  ])
  .option('--check', 'write nothing, and exit 1 if a build would change anything')
  .option('--lenient', 'write skills with faults too, with a comment for each include that is left out')
  .option('--force', 'discard edits to built files, and files that are in their way')
  .action((options: BuildFlags) => (loadBundle('build') as { build: typeof build }).build(options));

program
  .command('lsp')
  .description('run the language server')
  .option('--stdio', 'talk over standard input and output (the default)')
  .option('--clientProcessId <id>', 'exit when this process does')
  .action(() => {
    // The protocol library reads its transport from the command line.
    process.argv.push('--stdio');
    loadBundle('server');
  });

process.stdout.on('error', (error) => fail(`Cannot write the output: ${causeOf(error)}.`));
// With nowhere left to say so, the exit code has to do.
process.stderr.on('error', () => (process.exitCode = EXIT_USAGE));

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE;
  else fail(causeOf(error));
});
