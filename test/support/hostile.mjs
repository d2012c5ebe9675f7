// Workspaces that have brought other tools down. In each, `s0` is the skill at the top.

const range = (count) => Array.from({ length: count }, (_, index) => index);
const named = (indexes) => indexes.map((index) => `s${index}`);
const library = (file, count, includesOf, body) =>
  Object.fromEntries(
    range(count).flatMap((index) => Object.entries(file(`s${index}`, named(includesOf(index)), body))),
  );

function diamonds(file, body) {
  const [width, depth] = [60, 6];
  const layer = (number) => (number < depth ? range(width).map((index) => 1 + number * width + index) : []);
  return library(file, 1 + width * depth, (index) => layer(Math.ceil(index / width)), body);
}

/** Puts a field into the frontmatter, or into `@meta`. */
function withField({ file, path }, value) {
  const text = file('s0')[path('s0')];
  return { [path('s0')]: text.replace(/^---\n|(?<=@meta \{)/, (opener) => `${opener}extra: ${value}\n`) };
}

const ALIASES = range(12).map((level) => `\n  - &a${level} [${Array(9).fill(level ? `*a${level - 1}` : 'x')}]`);

/** Each takes one of `FORMATS`, and gives its files. */
export const HOSTILE = {
  'all include each other': ({ file }) => library(file, 60, (index) => range(60).filter((other) => other !== index)),
  'wide diamonds': ({ file }) => diamonds(file, 'Some text. '.repeat(20)),
  'wide diamonds with short bodies': ({ file }) => diamonds(file, 'Text.'),
  'wide diamonds without bodies': ({ file }) => diamonds(file, ''),
  'a long ring': ({ file }) => library(file, 20_000, (index) => [(index + 1) % 20_000]),
  'a long chain': ({ file }) => library(file, 20_000, (index) => (index < 19_999 ? [index + 1] : [])),
  'a 100 MB file': ({ file }) => file('s0', [], 'x'.repeat(100 * 2 ** 20)),
  'a binary file': ({ path }) => ({ [path('s0')]: Buffer.from(range(50_000).map((index) => (index * 167) % 256)) }),
  'deep brackets': (format) => withField(format, '['.repeat(200_000)),
  'multiplying aliases': (format) => withField(format, ALIASES.join('')),
  'a huge list of missing includes': ({ file }) => file('s0', named(range(100_000).map((index) => index + 1))),
};
