import ignore, { type Ignore } from 'ignore';
import { relativePath } from '../text/paths';
import type { Entry } from './entries';

/** The patterns of one `.gitignore` or `exclude` list. */
export class IgnoreRules {
  /** By a file's extension, or `/` for folders. Null where no pattern can match. */
  private readonly matchers = new Map<string, Ignore | null>();

  constructor(
    private readonly folder: string,
    private readonly patterns: readonly string[],
  ) {}

  /** Whether the patterns ignore an entry in a folder that is not ignored; nothing if they do not name it. */
  ignores({ kind, name, path }: Entry): boolean | undefined {
    const isFolder = kind === 'folder';
    const matcher = this.matcherFor(isFolder ? '/' : name.slice(Math.max(name.lastIndexOf('.'), 0)));
    const verdict = matcher?.test(relativePath(this.folder, path) + (isFolder ? '/' : ''));
    return verdict?.ignored || verdict?.unignored ? verdict.ignored : undefined;
  }

  /** The library tries every pattern on every path, though few of a usual list can match a Markdown file. */
  private matcherFor(ending: string): Ignore | null {
    let matcher = this.matchers.get(ending);
    if (matcher === undefined) {
      const patterns = this.patterns.filter((pattern) => ending === '/' || canEndIn(pattern, ending));
      // Without `allowRelativePaths`, a folder called `...` makes the library throw.
      matcher = patterns.length > 0 ? ignore({ ignoreCase: false, allowRelativePaths: true }).add(patterns) : null;
      this.matchers.set(ending, matcher);
    }
    return matcher;
  }
}

function canEndIn(pattern: string, ending: string): boolean {
  // The library tests the folders above a file too, so whatever may let one of those back in has to stay.
  if (pattern.startsWith('!')) return true;
  if (pattern.startsWith('#') || pattern === '' || pattern.endsWith('/')) return false;
  const literalEnd = pattern.split(/[^\w.-]/).at(-1) ?? '';
  return literalEnd.endsWith(ending) || ending.endsWith(literalEnd);
}
