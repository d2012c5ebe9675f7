const ESCAPES = new Map([
  ['n', '\n'],
  ['t', '\t'],
  ['r', '\r'],
]);

/** Editors end a line at a lone carriage return too. */
export const withLineFeeds = (raw: string) => raw.replace(/\r\n?/g, '\n');

/** The value of what stands between single or double quotes. */
export function decodeString(raw: string): string {
  if (!raw.includes('\\') && !raw.includes('\r')) return raw;
  return withLineFeeds(raw).replace(/\\([ntr"'\\])/g, (_, letter: string) => ESCAPES.get(letter) ?? letter);
}

export function encodeString(value: string): string {
  return `"${value.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r')}"`;
}

/** The value of what stands between triple quotes. */
export function dedent(raw: string): string {
  const [opening = '', ...lines] = withLineFeeds(raw).split('\n');
  const indents = lines.map((line) => line.search(/[^ \t]/));
  const margin = indents.reduce((least, indent) => (indent < 0 ? least : Math.min(least, indent)), Infinity);
  return [opening, ...lines.map((line, index) => (indents[index] === -1 ? '' : line.slice(margin)))].join('\n').trim();
}
