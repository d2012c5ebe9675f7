// Matches a directive's arguments with its target's parameters.

import { type Fault, type Fix, quote } from '../../diagnostics/fault';
import { insert, replace } from '../../text/change';
import { nearestMatch } from '../../text/matching';
import type { Span } from '../../text/span';
import { Literal } from './model/literal';
import { isList, isText, stringOf, type Value } from './model/value';
import { Work } from './model/work';
import type { Argument, Directive, Parameter, ScriptSummary } from './summary';
import { encodeString } from './syntax/strings';

export const FILTERS: ReadonlyMap<string, string> = new Map([
  ['only', 'Takes only these blocks of the target.'],
  ['exclude', 'Leaves out these blocks of the target.'],
  ['includes', 'Takes only these skills of the target.'],
  ['excludes', 'Leaves out these skills of the target.'],
]);

/** A message names this many parameters or options at most, and a fix looks no further. */
const MAX_LISTED = 20;

export function isFilter(directive: Directive, { name, value }: Argument): boolean {
  return directive.kind !== 'inherit' && FILTERS.has(name) && isList(value);
}

/** The arguments that suit a parameter, and the defaults of the other parameters. */
export function boundValues(directive: Directive, parameters: ScriptSummary['parameters']): Map<string, Value> {
  const values = new Map<string, Value>();
  for (const [name, parameter] of parameters) if (parameter.default !== undefined) values.set(name, parameter.default);
  for (const { name, value } of directive.arguments) {
    const parameter = parameters.get(name);
    if (parameter && suits(value, parameter)) values.set(name, value);
  }
  return values;
}

export function checkArguments(directive: Directive, { name: target, parameters }: ScriptSummary): Fault[] {
  if (directive.arguments.length === 0 && parameters.size === 0) return [];
  const faults: Fault[] = [];
  const given = new Set<string>();
  for (const argument of directive.arguments) {
    if (faults.length >= MAX_LISTED) break;
    if (isFilter(directive, argument)) continue;
    const parameter = parameters.get(argument.name);
    given.add(argument.name);
    if (!parameter) faults.push(unknown(directive, argument, target, parameters));
    else if (!suits(argument.value, parameter)) faults.push(mistyped(argument, parameter));
  }
  for (const [name, parameter] of parameters) {
    if (faults.length >= MAX_LISTED) break;
    if (parameter.isRequired && !given.has(name) && !directive.isDamaged)
      faults.push(missing(directive, name, parameter));
  }
  return faults;
}

function suits(value: Value, { type, options }: Parameter): boolean {
  if (!isText(value)) return typeof value === type;
  if (isUnquoted(value)) return false;
  return type === 'string' || (type === 'enum' && options.includes(stringOf(value, new Work())));
}

const isUnquoted = (value: Value): value is Literal => value instanceof Literal && value.style === 'placeholder';

/** A default as a placeholder shows it. One that is too long for the summary, or no plain value, is abbreviated. */
export function defaultOf({ default: value }: Parameter): string | undefined {
  if (value === undefined) return undefined;
  if (value instanceof Literal) return value.value ?? '…';
  return typeof value === 'object' && value !== null ? '…' : String(value);
}

export function describeType({ type, options }: Pick<Parameter, 'type' | 'options'>): string {
  return type === 'enum' ? `enum(${listed(options)})` : type;
}

function listed(names: readonly string[]): string {
  return [...names.slice(0, MAX_LISTED).map(quote), ...(names.length > MAX_LISTED ? ['…'] : [])].join(', ');
}

function unknown(
  directive: Directive,
  argument: Argument,
  target: string,
  parameters: ScriptSummary['parameters'],
): Fault {
  const { name, nameSpan: span } = argument;
  const names: string[] = [];
  for (const declared of parameters.keys()) if (names.push(declared) > MAX_LISTED) break;
  const advice = names.length > 0 ? `It takes ${listed(names)}.` : 'It takes none, so remove the argument.';
  const near = nearestMatch(
    name,
    names.filter((other) => !directive.arguments.some((given) => given.name === other)),
  );
  return {
    code: 'param-unknown',
    severity: 'error',
    message: `${quote(target)} has no parameter ${quote(name)}. ${advice}`,
    span,
    fixes: [
      ...(near === undefined ? [] : [{ title: `Change to ${quote(near)}`, edits: [replace(span, near)] }]),
      {
        title: `Remove the argument ${quote(name)}`,
        edits: [replace(withSeparator(directive, argument), '')],
        isRisky: names.length > 0,
      },
    ],
  };
}

/** An argument with one of its commas, or with the parentheses if it is alone. */
function withSeparator({ arguments: all, end, argumentsEnd }: Directive, argument: Argument): Span {
  const index = all.indexOf(argument);
  const [before, after] = [all[index - 1], all[index + 1]];
  if (after) return { start: argument.nameSpan.start, end: after.nameSpan.start };
  return before ? { start: before.valueSpan.end, end: argument.valueSpan.end } : { start: end, end: argumentsEnd };
}

function mistyped({ name, value, valueSpan: span }: Argument, parameter: Parameter): Fault {
  const expected = parameter.type === 'enum' ? `one of ${listed(parameter.options)}` : `a ${parameter.type}`;
  const advice = isUnquoted(value) ? ' A parameter can be passed on only as a string, in quotes.' : '';
  const spelling = respell(value, parameter);
  const fixes: Fix[] =
    spelling === undefined ? [] : [{ title: `Change to ${spelling}`, edits: [replace(span, spelling)] }];
  return {
    code: 'param-type',
    severity: 'error',
    message: `${quote(name)} must be ${expected}.${advice}`,
    span,
    fixes,
  };
}

/** What was probably meant. */
function respell(value: Value, { type, options }: Parameter): string | undefined {
  const isScalar = typeof value === 'number' || typeof value === 'boolean';
  const written = value instanceof Literal ? value.value : isScalar ? String(value) : undefined;
  if (written === undefined) return undefined;
  if (type === 'string') return encodeString(written);
  if (type === 'enum') {
    const meant = nearestMatch(written, options.slice(0, MAX_LISTED));
    return meant === undefined ? undefined : encodeString(meant);
  }
  return (type === 'number' ? /^-?\d+(\.\d+)?$/ : /^(true|false)$/).test(written) ? written : undefined;
}

function missing(directive: Directive, name: string, parameter: Parameter): Fault {
  const { type, options } = parameter;
  const argument = `${name}: ${type === 'number' ? '0' : type === 'boolean' ? 'false' : encodeString(options[0] ?? '')}`;
  const last = directive.arguments.at(-1);
  const edit = last
    ? insert(last.valueSpan.end, `, ${argument}`)
    : replace({ start: directive.end, end: directive.argumentsEnd }, `(${argument})`);
  return {
    code: 'param-missing',
    severity: 'error',
    message: `${quote(directive.written)} needs the argument ${quote(name)}, of type ${describeType(parameter)}. Add it.`,
    span: directive,
    fixes: [{ title: `Add the argument ${quote(name)}`, edits: [edit] }],
  };
}
