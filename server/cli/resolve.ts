import { InvalidArgumentError } from 'commander';
import { diagnosticsOfOutcome } from '../../shared/diagnostics/diagnostic';
import { textOf } from '../../shared/resolve/segment';
import { resolvedTextOf } from '../results';
import { displayPath, findSkill, resolveTarget } from '../targets';
import { headline } from './reports/pretty';
import { coloursFor, printable } from './terminal';

interface Options {
  readonly skill?: string;
  readonly render?: boolean;
  readonly var?: Map<string, string>;
  readonly format: 'text' | 'json';
}

export function addVariable(pair: string, variables = new Map<string, string>()): Map<string, string> {
  const equals = pair.indexOf('=');
  if (equals < 1) throw new InvalidArgumentError('Write it as NAME=VALUE.');
  return variables.set(pair.slice(0, equals), pair.slice(equals + 1));
}

export function resolve(target: string, { skill, render, var: given, format }: Options): void {
  const { workspace, source } = findSkill(target);
  const variables = given ?? (render ? new Map<string, string>() : undefined);
  const { remarks, output } = workspace.consistently(() => {
    const resolution = resolveTarget(source, { skill, variables });
    const colours = coloursFor(process.stderr);
    const remarks = diagnosticsOfOutcome(resolution).map(({ source, diagnostic }) =>
      headline(displayPath(source.path), diagnostic, colours),
    );
    if (resolution.refused) {
      return {
        remarks: [...remarks, printable(resolution.reason ?? `${displayPath(source.path)} cannot be resolved.`)],
      };
    }
    remarks.push(...(resolution.notes ?? []).map(printable));
    if (format === 'json') return { remarks, output: `${JSON.stringify(resolvedTextOf(resolution))}\n` };
    // A pipe gets the text byte for byte; only a terminal needs a line end before its prompt.
    return { remarks, output: textOf(resolution.whole ?? resolution.segments) + (process.stdout.isTTY ? '\n' : '') };
  });
  if (remarks.length > 0) process.stderr.write(`${remarks.join('\n')}\n`);
  if (output === undefined) process.exitCode = 1;
  else process.stdout.write(output);
}
