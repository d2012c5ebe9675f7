import type { Span } from '../text/span';

/** The span covers the path alone, without its fragment or query. */
export interface RelativeLink extends Span {
  readonly path: string;
}

// Markdown libraries give no offsets within a line. Each part is bounded, so that the search stays linear.
const FENCED_CODE = /^[ \t>]{0,40}(?<fence>`{3,20}(?![^\n]*`)|~{3,20})[^]*?(?:^[ \t>]{0,40}\k<fence>|$(?![^]))/;
const CODE_SPAN = /(?<!`)(?<ticks>`{1,3})[^`\n][^\n]{0,1000}?(?<!`)\k<ticks>(?!`)/;
const OPENER = /(?:\]\(|^ {0,3}\[[^\]\n]{1,1000}\]:)\s{0,40}/;
const DESTINATION = /<(?<angled>[^<>\n]{1,1000})>|(?<bare>(?:[^\s()\\]|\\.|\([^\s()]{0,100}\)){1,1000})/;
const ATTRIBUTE = /\s(?:src|href)=["'](?<quoted>[^"'\n]{1,1000})/;
const TOKEN = new RegExp(
  [FENCED_CODE.source, CODE_SPAN.source, `${OPENER.source}(?:${DESTINATION.source})`, ATTRIBUTE.source].join('|'),
  'dgm',
);
/** Each starts with a character that is rare in prose, which makes looking for it far faster than any pattern. */
const LINK_SIGNS = ['](', ']:', '="', "='"];
const NOT_RELATIVE = /^(?:[a-z][a-z\d+.-]*:|\/|$)/i;

/** The relative links and images of a Markdown text, outside code. */
export function relativeLinksIn(text: string): RelativeLink[] {
  if (!LINK_SIGNS.some((sign) => text.includes(sign))) return [];
  return [...text.matchAll(TOKEN)].flatMap(({ indices }) => {
    const { angled, bare, quoted } = indices?.groups ?? {};
    const [start, end] = angled ?? bare ?? quoted ?? [0, 0];
    const written = text.slice(start, end).replace(/[#?][^]*/, '');
    return NOT_RELATIVE.test(written) ? [] : { start, end: start + written.length, path: decode(written) };
  });
}

export function spellLink(path: string): string {
  return path.replace(/[\s\p{Cc}"#%&'()<>?`]/gu, (special) =>
    Buffer.from(special).toString('hex').toUpperCase().replace(/../g, '%$&'),
  );
}

function decode(written: string): string {
  return written
    .replaceAll('&amp;', '&')
    .replace(/\\([!-/:-@[-`{-~])/g, '$1')
    .replace(/(?:%[\da-f]{2})+/gi, (bytes) => Buffer.from(bytes.replaceAll('%', ''), 'hex').toString());
}
