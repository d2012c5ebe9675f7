const MAX_NAME_LENGTH = 64;

/** The nearest valid Agent Skills name: `Code_Review` and `codeReview` give `code-review`. Empty if there is none. */
export function builtName(name: string): string {
  const words = name
    .normalize('NFKC')
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, '-')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu);
  return cut(words?.join('-') ?? '', MAX_NAME_LENGTH).replace(/-$/, '');
}

/** At most this many UTF-16 units, and no half of a character. */
export function cut(text: string, length: number): string {
  return text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '');
}

/** Paths with the same fold are one file on macOS and Windows, so they clash wherever the build runs. */
export function fold(path: string): string {
  return path.normalize('NFC').toLowerCase();
}

/** `a/b/c` gives `a` and `a/b`. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let end = path.indexOf('/', 1); end > 0; end = path.indexOf('/', end + 1)) folders.push(path.slice(0, end));
  return folders;
}

/** Whether a relative path stays in its folder on every system. */
export function staysInside(path: string): boolean {
  return !/[\\\0]/.test(path) && path.split('/').every((name) => !['', '.', '..', '.git'].includes(fold(name)));
}

/** A file on its way to its place. A build that was killed leaves one behind, and the next removes it. */
export const temporaryName = (id: number) => `.skillweave-${id}.tmp`;
export const isTemporary = (name: string) => /^\.skillweave-\d+\.tmp$/.test(name);
