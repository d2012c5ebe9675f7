import { lineAt, type Span } from '../text/span';

/**
 * - `loose` is Skillr's rule: whitespace may come first, and any line that starts with three dashes closes.
 * - `strict`: each fence is a line of its own, and the first is line 1.
 */
export type FenceRule = 'loose' | 'strict';

export interface Fences {
  /** The opening line. */
  readonly opener: Span;
  /** Runs to the end of the text if nothing closes it. */
  readonly yaml: Span;
  /** Where the body starts; absent if nothing closes the frontmatter. */
  readonly end: number | undefined;
  /** A language after the opening dashes, as in `---js`. */
  readonly language: string | undefined;
}

const STRICT_CLOSER = /\n---[ \t]*(?=\r?\n|\r?$)/g;

export function findFences(text: string, rule: FenceRule): Fences | undefined {
  const start = rule === 'loose' ? text.length - text.trimStart().length : Number(text.charCodeAt(0) === 0xfeff);
  if (!text.startsWith('---', start)) return undefined;
  const opener = { start, end: lineAt(text, start).end };
  const rest = opener.end > start + 3 ? text.slice(start + 3, opener.end).trim() : '';
  const language = /^[a-z]\w*$/i.test(rest) ? rest : undefined;
  if (rule === 'strict' && rest && !language && !rest.startsWith('#')) return undefined;

  let close: number;
  let end: number;
  if (rule === 'loose') {
    close = text.indexOf('\n---', start + 3);
    end = close + 4;
  } else {
    STRICT_CLOSER.lastIndex = opener.end;
    close = STRICT_CLOSER.exec(text)?.index ?? -1;
    end = STRICT_CLOSER.lastIndex;
  }
  const yamlEnd = close < 0 ? text.length : close;
  const yaml = { start: Math.min(start + 4, yamlEnd), end: yamlEnd };
  return { opener, yaml, end: close < 0 ? undefined : end, language };
}
