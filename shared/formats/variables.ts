// Completion and hover for `{{ placeholders }}` in Markdown bodies.
import { placeholdersIn } from '../resolve/placeholders';
import { lineAt, touches } from '../text/span';
import type { Explanation, Suggestions } from './authoring';
import type { Variable } from './format';

/** `allowsSpaces` says whether `{{ name }}` is a placeholder, or only `{{name}}`. */
export function completeVariable(
  text: string,
  offset: number,
  allowsSpaces: boolean,
  declared: () => readonly Variable[],
): Suggestions | undefined {
  const line = lineAt(text, offset);
  const before = text.slice(line.start, offset);
  const [, gap = '', typed] = /^\{\{([ \t]*)(\w*)$/.exec(before.slice(Math.max(before.lastIndexOf('{{'), 0))) ?? [];
  if (typed === undefined || (gap && !allowsSpaces)) return undefined;
  const [, rest = '', closer] = /^(\w*)[ \t]*([|}])?/.exec(text.slice(offset, line.end)) ?? [];
  return {
    span: { start: offset - typed.length, end: offset + rest.length },
    items: declared().map((variable) => ({
      label: variable.name,
      kind: 'variable',
      insert: closer ? variable.name : `${variable.name}${gap}}}`,
      description: describe(variable),
    })),
  };
}

export function explainVariable(
  text: string,
  offset: number,
  pattern: RegExp,
  declared: () => readonly Variable[],
): Explanation | undefined {
  const span = placeholdersIn(text, lineAt(text, offset), pattern).find((placeholder) => touches(placeholder, offset));
  const variable = span && declared().find(({ name }) => name === span.name);
  return variable && { span, title: variable.name, text: describe(variable) };
}

function describe({ description, default: value }: Variable): string {
  const fallback = value === undefined ? 'It has no default.' : `Its default is ${JSON.stringify(value)}.`;
  return description ? `${description}\n\n${fallback}` : `A declared variable. ${fallback}`;
}
