import { quote, type Fix } from '../diagnostics/fault';
import { replace } from '../text/change';
import { lineAt, trimSpan, type Span } from '../text/span';
import { readYaml, YamlError } from './yaml';

/** A field whose value starts on its line and is no block, with the deeper lines that continue it. */
const INLINE_FIELD = /^( *)([\w-]+):[ \t]+(?=[^\s|>#])([^\n]*(?:(?:\n[ \t\r]*)*\n\1[ \t]+[^\s#][^\n]*)*)/gm;
/** A value that was meant to be in quotes, unlike one that only starts with a quoted word. */
const QUOTED = /^(["'])(?:[^]*\1\s*(?:#|$)|[^"']*$)/;

/** Words a YAML error for people. Most are a plain value that needs quotes, which gets a fix. */
export function explainYamlError(
  error: YamlError,
  head: string,
  yaml: Span,
): { message: string; span: Span; fixes?: Fix[] } {
  const field = unquotedFieldAt(head, yaml, error.offset);
  if (field && isCuredBy(head, yaml, field.span, field.quoted)) {
    const cause = /:(\s|$)/.test(field.value)
      ? 'holds a colon that YAML reads as the end of a key'
      : 'is not plain text to YAML';
    return {
      message: `The value of ${quote(field.key)} ${cause}. Put it in quotes.`,
      span: field.span,
      fixes: [{ title: `Quote the ${field.key}`, edits: [replace(field.span, field.quoted)] }],
    };
  }
  const line = lineAt(head, Math.min(error.offset, yaml.end));
  const advice = error.isUnclosed ? 'Close the bracket or quote, or add the missing comma.' : 'Correct this line.';
  return {
    message: `The frontmatter is not valid YAML: ${error.message}. ${advice}`,
    span: trimSpan(head, line.start, line.end),
  };
}

function unquotedFieldAt(head: string, yaml: Span, offset: number) {
  for (const { 0: whole, 2: key = '', 3: raw = '', index } of head.slice(0, yaml.end).matchAll(INLINE_FIELD)) {
    const end = index + whole.length;
    // Quoting a half-typed list would only turn it into another fault.
    if (offset < index || offset > end || key === 'includes' || /^[[{][^\]}]*$/.test(raw)) continue;
    if (QUOTED.test(raw)) continue;
    // As YAML folds a plain value: one line break is a space, and each further one stays.
    const value = raw.trim().replace(/\s+/g, (gap) => {
      const breaks = gap.split('\n').length - 1;
      return breaks === 0 ? gap : '\n'.repeat(breaks - 1) || ' ';
    });
    return { key, value, span: trimSpan(head, end - raw.length, end), quoted: JSON.stringify(value) };
  }
  return undefined;
}

/** Whether the parser gets past the value once it is quoted. */
function isCuredBy(head: string, yaml: Span, value: Span, quoted: string): boolean {
  try {
    readYaml(head.slice(yaml.start, value.start) + quoted);
    return true;
  } catch (error) {
    if (error instanceof YamlError) return false;
    throw error;
  }
}
