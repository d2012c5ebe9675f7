// How parameters are shown: in a signature, in a hover and as placeholders.
import type { Span } from '../../../text/span';
import type { Signature } from '../../authoring';
import type { Variable } from '../../format';
import { quote } from '../../../diagnostics/fault';
import { isText } from '../model/value';
import { defaultOf, describeType } from '../arguments';
import { isFolderLink } from '../link';
import { NO_PARAMETERS, type Parameter, type Script, type ScriptSummary } from '../summary';
import { type Cursor, linkOf } from './cursor';

/** The parameters of the directive whose parentheses hold the cursor. */
export function parametersAt({ source, call }: Cursor): ScriptSummary['parameters'] {
  const link = call && linkOf(source, call);
  return link?.target && !isFolderLink(link) ? link.target.summary.parameters : NO_PARAMETERS;
}

export function declarationOf(name: string, parameter: Parameter): string {
  const type = describeType(parameter);
  const fallback = defaultOf(parameter);
  if (fallback === undefined) return `${name}${parameter.isRequired ? '' : '?'}: ${type}`;
  return `${name}: ${type} = ${isText(parameter.default) ? quote(fallback) : fallback}`;
}

export function signatureAt(cursor: Cursor): Signature | undefined {
  const parameters = parametersAt(cursor);
  if (parameters.size === 0) return undefined;
  let label = `${cursor.call?.path?.text ?? ''}(`;
  const spans: Span[] = [];
  for (const [name, parameter] of parameters) {
    if (spans.length > 0) label += ', ';
    spans.push({ start: label.length, end: (label += declarationOf(name, parameter)).length });
  }
  const names = [...parameters.keys()];
  const given = new Set(cursor.fields.map(({ key }) => key.text));
  const typed = cursor.field?.key.text ?? '';
  const active = parameters.has(typed)
    ? names.indexOf(typed)
    : names.findIndex((name) => !given.has(name) && name.startsWith(typed));
  return { label: `${label})`, parameters: spans, active: active < 0 ? undefined : active };
}

export function variablesOf({ summary }: Script): Variable[] {
  return Array.from(summary.parameters, ([name, parameter]) => ({
    name,
    description: `${parameter.isRequired ? 'A required' : 'An optional'} parameter of type ${describeType(parameter)}.`,
    default: defaultOf(parameter),
  }));
}
