// The one place that calls gray-matter.
import matter from 'gray-matter';
import { quote, type Fault } from '../diagnostics/fault';
import { detach, FILE_START, type Span } from '../text/span';
import { explainYamlError } from './explain-error';
import { findFences, type FenceRule, type Fences } from './fences';
import { readYaml, YamlError } from './yaml';
import type { YamlMap, YamlNode } from './yaml-node';

export interface Frontmatter {
  /** With `absent` and `unclosed`, the whole text is the body. */
  readonly state: 'read' | 'absent' | 'unclosed' | 'broken';
  /** Empty unless the state is `read`. Its strings are slices of `head`, and so safe to keep. */
  readonly fields: YamlMap;
  /** A copy of the text up to the body. */
  readonly head: string;
  /** The opening fence, or the start of the file: where to report a field that is missing. */
  readonly opener: Span;
  /** For `unclosed` and `broken`. */
  readonly fault?: Fault;
}

const NO_FIELDS: YamlMap = { kind: 'map', start: 0, end: 0, isFlow: false, fields: new Map() };
const MAX_BLANK_LINES = 100;

/** Never throws, evaluates nothing and remembers nothing. */
export function readFrontmatter(text: string, rule: FenceRule): Frontmatter {
  if (/^---\r+[^\r\n]/.test(text)) {
    const opener = { start: 0, end: 3 };
    const message = 'Lines end in a carriage return alone, which hides the frontmatter. Save the file with LF or CRLF.';
    return { state: 'unclosed', fields: NO_FIELDS, head: '', opener, fault: invalidFrontmatter(message, opener) };
  }
  const fences = findFences(text, rule);
  if (!fences) return { state: 'absent', fields: NO_FIELDS, head: '', opener: FILE_START };
  const { opener, end, language } = fences;
  if (end === undefined) {
    const fault = invalidFrontmatter('The frontmatter is never closed. End it with a line of three dashes.', opener);
    return { state: 'unclosed', fields: NO_FIELDS, head: '', opener, fault };
  }

  const head = detach(text.slice(0, end));
  const broken = (fault: Fault): Frontmatter => ({ state: 'broken', fields: NO_FIELDS, head, opener, fault });
  if (language !== undefined) {
    const message = `Frontmatter is read as YAML and never run. Remove ${quote(language)} after the dashes.`;
    return broken(invalidFrontmatter(message, opener));
  }
  try {
    const root = parse(head, fences);
    if (!root || root.kind === 'map') return { state: 'read', fields: root ?? NO_FIELDS, head, opener };
    return broken(invalidFrontmatter('The frontmatter is not a mapping. Write it as "key: value" lines.', root));
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    const { message, span, fixes } = explainYamlError(error, head, fences.yaml);
    return broken({ ...invalidFrontmatter(message, span), fixes });
  }
}

export function invalidFrontmatter(message: string, span: Span): Fault {
  return { code: 'frontmatter-invalid', severity: 'error', message, span };
}

/**
 * gray-matter sees only fences of our own making, so no file can pick its `javascript` engine; that one is replaced
 * all the same. Passing options turns off its cache, which keeps every text and reports broken YAML only once.
 */
function parse(head: string, { yaml: span }: Fences): YamlNode | undefined {
  const yaml = head.slice(span.start, span.end);
  const earlyFence = yaml.startsWith('---') ? 0 : yaml.indexOf('\n---') + 1 || -1;
  if (earlyFence >= 0)
    throw new YamlError('this line starts like a fence, but is not three dashes alone', span.start + earlyFence);
  if (hasLongGap(yaml)) throw new YamlError(`it has more than ${MAX_BLANK_LINES} blank lines in a row`, span.start);
  const engines = {
    // The text starts with the line feed after the opening fence.
    yaml: (text: string) => ({ root: readYaml(text, span.start - 1) }),
    javascript: refuseToRun,
  };
  return (matter(`---\n${yaml}\n---`, { engines }).data as { root?: YamlNode }).root;
}

/** gray-matter's search for comments takes the square of a run of blank lines. */
function hasLongGap(yaml: string): boolean {
  const isLong = (gap: string) =>
    gap.length > MAX_BLANK_LINES && gap.split(/\r\n|[\n\r\u2028\u2029]/).length > MAX_BLANK_LINES + 2;
  return yaml.length > 4096 && (yaml.match(/\s{2,}/g)?.some(isLong) ?? false);
}

function refuseToRun(): never {
  throw new YamlError('it is never run as a program', 0);
}
