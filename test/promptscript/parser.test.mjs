import { existsSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from '../../shared/formats/promptscript/syntax/parser';
import { dedent, decodeString } from '../../shared/formats/promptscript/syntax/strings';
import { fieldsOf } from '../../shared/formats/promptscript/syntax/tree';

const EVERYTHING = `# A comment
@meta { id: "all" params: { who?: string = "me", level: enum("a", "b") } }
@inherit @acme/base@^1.2.0(n: -1.5)
@use git@example.com:acme/skills/review@v1 as review into "out"
@use example.com/acme/skills/@team/audit@1.0.0
@override { a: 1 }
@standards {
  @header git-commits "Commits"
  """
  Text with "quotes" and {{who}}.
  """
  - 'item'
  "quoted key": [a, \${HOME:-none},, {{who}}, null, true,]
  string: range(1..5) = 3
  deep: {a: {b: 1}}, two: "line
two"
}
@skills {
  all: {
    @use ../x.md(
      a: 1
    )
  }
}
@extend review.standards.deep { a!: 2 }
@override standards.two { "value" }
`;

/** `«…»` marks the one fault. What follows the mistake has to survive it. */
function check(marked, message) {
  const text = `${marked.replace(/[«»]/g, '')}\n@after {\n  last: "kept"\n}\n`;
  const { faults, statements } = parse(text);
  const span = { start: marked.indexOf('«'), end: marked.indexOf('»') - 1 };
  expect(faults).toEqual([{ code: 'syntax', severity: 'error', span, message }]);
  expect(statements.at(-1).target[0].text).toBe('after');
  expect(fieldsOf(statements.at(-1).body).map((field) => field.key.text)).toEqual(['last']);
}

test.each([
  ['as it is', EVERYTHING],
  ['with a byte order mark and CRLF', `\uFEFF${EVERYTHING.replaceAll('\n', '\r\n')}`],
])('reads the whole grammar %s', (_, text) => {
  const { faults, statements } = parse(text);
  expect(faults).toEqual([]);
  expect(
    statements.map(({ kind, path, target }) => `${kind} ${path?.text ?? target.map((name) => name.text)}`),
  ).toEqual([
    'meta meta',
    'inherit @acme/base@^1.2.0',
    'use git@example.com:acme/skills/review@v1',
    'use example.com/acme/skills/@team/audit@1.0.0',
    'block override',
    'block standards',
    'block skills',
    'extend review,standards,deep',
    'override standards,two',
  ]);
});

describe('one mistake gives one error', () => {
  test.each([
    ['@a {\n  «key» "x"\n  b: 1\n}', 'Expected ":" after the key "key".'],
    ['@a {\n  «key» {\n    b: 1\n  }\n}', 'Expected ":" after the key "key".'],
    ['@a {\n  key«:»\n  b: 1\n}', 'Expected a value after this.'],
    ['@a {\n  key«:»\n    b: 1\n  }\n}', 'Expected "{" after this.'],
    ['@a {\n  key: «"»open\n  b: "x"\n  c: "y"\n}', 'This string is never closed. End it with ".'],
    [
      '@a {\n  b: {\n    c: «"""»\n      open\n  }\n  d: """\n    It\'s.\n  """\n}',
      'This text is never closed. End it with """.',
    ],
    ['@a «{»\n  b: {\n    c: 1\n}', 'This "{" is never closed. Add "}".'],
    ['@«a»\n  b: 1\n}', 'Expected "{" after this.'],
    ['@a {\n  b: 1 }\n  «c»: 2\n  @use ./x\n}', 'Expected a block or directive that starts with "@", but found "c".'],
    ['@a {\n  b: ["x" «"y"»]\n}', 'Expected "," or "]", but found a string.'],
    ['@a {\n  b: «[»"x",\n  c: 1\n}', 'This "[" is never closed. Add "]".'],
    ['@a {\n  b: «é»té\n  c: 1\n}', 'Expected a value, but found "é".'],
    ['@a {\n  - «never» do this\n  - "x"\n}', 'Expected a quoted item, but found "never".'],
    ['@a {\n  «use»: 1\n}', '"use" is a reserved word. Put it in quotes to use it as a key.'],
    [
      '@a {\n  @use «"./x"»\n  b: 1\n}',
      'Expected a path without quotes, such as ./name or @scope/name, but found a string.',
    ],
    ['@a {\n  @use ./x(n: «1»\n  b: {\n    c: 1\n  }\n}', 'Expected "," or ")" after this.'],
    ['@use ./x(n: 1,«)»', 'Expected another argument, but found ")".'],
    ['@inherit ./x\n«@inherit ./y»', 'A file can have only one @inherit. Bring in others with @use.'],
    ['@a {}\n@«meta» {}', '@meta must come first in the file, and only once.'],
    ['@override a { «}»', 'Expected a value, but found "}".'],
    [`@a { b: ${'['.repeat(100)}«[»${']'.repeat(101)} }`, 'Brackets nest more than 100 levels deep here.'],
  ])('%j', check);
});

test('each of several mistakes is reported', () => {
  expect(parse('@a {\n  b "x"\n  c "y"\n  d: ;\n}').faults).toHaveLength(3);
});

test.each(['[', '{ a: ', '(', '"\\', '"""', '${a:-', 'a.', '@', 'git@', '@a/', '\n@a {', '#', 'a: b, '])(
  'ends on 200,000 times %j',
  (piece) => {
    const { faults } = parse(`@a { b: ${piece.repeat(200_000)}`);
    expect(faults.length).toBeGreaterThan(0);
    expect(faults.length).toBeLessThanOrEqual(50);
  },
);

test('no truncation or mutation throws, and every fault lies within the text', () => {
  const offset = fc.nat(EVERYTHING.length);
  const mutation = fc.tuple(
    offset,
    fc.nat(8),
    fc.constantFrom('', '"""', '@use ', '{{', ...'"\'{}[]():,@#\\\n-.=!?😀'),
  );
  const holds = (mutations, length) => {
    const text = mutations
      .reduce((result, [at, cut, put]) => result.slice(0, at) + put + result.slice(at + cut), EVERYTHING)
      .slice(0, length);
    return parse(text).faults.every(({ span }) => span.start >= 0 && span.start <= span.end && span.end <= text.length);
  };
  for (let length = 0; length < EVERYTHING.length; length++) expect(holds([], length)).toBe(true);
  fc.assert(fc.property(fc.array(mutation), fc.option(offset, { nil: undefined }), holds), { seed: 7, numRuns: 3000 });
});

test('strings decode six escapes and keep other backslashes', () => {
  expect(decodeString(String.raw`\n\t\r\"\'\\n\d`)).toBe('\n\t\r"\'\\n\\d');
});

test('the margin of a text ignores its opening line and blank lines', () => {
  expect(dedent('first\r\n      deep\r\n \r\n    shallow\r\n  ')).toBe('first\n  deep\n\nshallow');
});

const CORPUS = '../shared/corpus/promptscript.jsonl';

test.skipIf(!existsSync(CORPUS))('real files have no syntax error', () => {
  const entries = readFileSync(CORPUS, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(entries.flatMap(({ source, text }) => parse(text).faults.map((fault) => [source, fault]))).toEqual([]);
});
