// Mutates valid files, and checks what must hold for any text. FUZZ_SECONDS=600 runs each test for that long.
import { expect, test } from 'vitest';
import { faultsOf } from '../../shared/diagnostics/faults-of';
import { readFrontmatter } from '../../shared/frontmatter/frontmatter';
import { fixesFor } from '../../shared/refactor/fixes';
import { extraction, inlining } from '../../shared/refactor/restructure';
import { resolveEach } from '../../shared/resolve/resolve';
import { openMemory } from '../support/memory.mjs';
import { random } from '../support/random.mjs';
import { agentSkill, prompt, script, skillr } from '../support/skills.mjs';

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const QUICK_RUNS = 3000;
const PIECES = [
  ...'[]{}(),:#"\'-|>&*!%@?=.\\/`\t\r\n 😀\uFEFF\u2028\0\uD800',
  ...['---', '\n---\n', '\r\n', '"""', '{{', '}}', '- ', ': ', '\n  ', '<<: ', '&x ', '*x', '!!str ', '```', '\n# '],
  ...['includes:', 'metadata:', '__proto__', 'low', './low', './low.md', '@use ', '@skills {', '@extend ', ' as '],
];

const HEADERS = [
  'id: a\nname: "A"\ndescription: >\n  Two\n  lines\nincludes: [low, \'./low.md\'] # why\ntags:\n  - x',
  'name: a\nid: &n a\nincludes:\n  - low\n  - "./low.md"\ntemplate_variables:\n  - name: x\n    default: *n',
  'id: a\nschema_version: 1\nmetadata:\n  includes: low, a\ncontext:\n  inputs: [x, { name: y }]',
].map((yaml) => `---\n${yaml}\n---\n\n# System instructions\n\nSay {{x}}.\n\n# Prompt template\n\n{{ y }}\n`);
const SCRIPTS = [
  `@meta { id: "a" syntax: "1.1.0" params: { n?: number = 1, m: enum("a", "b") } }\n@inherit ./low\n@use ./low(x: 1) as l
@skills {\n  a: {\n    description: "A {{m}}"\n    allowedTools: ["Read"]\n    content: """\n      Say {{n}}.\n    """
    @use ./low(x: "v") as first\n  }\n  @use ./low\n}\n@extend skills.a { content: """More""" }\n@restrictions {\n  - "No"\n}\n`,
];

function fuzz(name, samples, check) {
  test(name, { timeout: (SECONDS + 60) * 1000 }, () => {
    const dice = random(SECONDS + 1);
    const deadline = Date.now() + SECONDS * 1000;
    for (let run = 0; run < QUICK_RUNS || Date.now() < deadline; run++) {
      let text = dice.pick(samples);
      for (let edits = 1 + dice.below(5); edits > 0; edits--) {
        const [at, from] = [dice.below(text.length + 1), dice.below(text.length + 1)];
        const piece = dice.pick(['', dice.pick(PIECES), dice.pick(PIECES), text.slice(from, from + dice.below(30))]);
        text = text.slice(0, at) + piece + (dice.chance(0.03) ? '' : text.slice(at + dice.pick([0, 0, 1, 5, 20])));
      }
      try {
        check(text, dice);
      } catch (error) {
        throw new Error(`On ${JSON.stringify(text)}`, { cause: error });
      }
    }
  });
}

function expectWithin(text, spans) {
  const strays = spans.filter(({ start, end }) => !(start >= 0 && start <= end && end <= text.length));
  if (strays.length > 0) expect(strays).toEqual([]);
}

function expectApplicable(text, edits = []) {
  expectWithin(text, edits);
  const sorted = edits.toSorted((a, b) => a.start - b.start);
  if (sorted.some((edit, index) => edit.start < sorted[index - 1]?.end)) expect(sorted).toBe('free of overlaps');
}

/** Gives a check the file `a`, holding the text, beside a sound `low`. */
function asFileOf(formats, check) {
  const files = formats.flatMap((file) => [file('a'), file('low')]);
  const memory = openMemory(Object.assign({}, ...files));
  return (text, dice) => {
    const [path] = Object.keys(dice.pick(formats)('a'));
    memory.edit(path, text);
    memory.workspace.settle();
    const source = memory.source(path);
    if (source) check(source, text, dice);
  };
}

function checkFile(source, text, dice) {
  const faults = faultsOf(source).filter((fault) => fault.source === source);
  expectWithin(text, [...faults.map(({ span }) => span), ...source.summary.references]);
  for (const fix of faults.flatMap(fixesFor)) expectApplicable(text, fix.edits);
  for (const link of source.links) expectApplicable(text, inlining(source, link)?.edits);
  const start = dice.below(text.length + 1);
  expectApplicable(text, extraction(source, { start, end: Math.min(text.length, start + 9) })?.edits);
  resolveEach(source);
}

function checkCursor(source, text, dice) {
  const { authoring } = source.format;
  for (let count = 0; count < 10; count++) {
    const offset = dice.below(text.length + 1);
    // No editor puts its cursor inside a line end.
    if (text.slice(offset - 1, offset + 1) === '\r\n') continue;
    const span = authoring.complete(source, offset)?.span;
    expectWithin(text, [span, authoring.explain(source, offset)?.span].filter(Boolean));
    authoring.signature?.(source, offset);
    const isReplaceable =
      !span || (span.start <= offset && offset <= span.end && !text.slice(span.start, span.end).includes('\n'));
    if (!isReplaceable) expect({ offset, span }).toBe('on one line, around the cursor');
  }
}

const checkMarkdown = asFileOf([skillr, agentSkill, prompt], checkFile);
fuzz('frontmatter', HEADERS, (text, dice) => {
  expect(text.startsWith(readFrontmatter(text, dice.pick(['strict', 'loose'])).head)).toBe(true);
  checkMarkdown(text, dice);
});

fuzz('PromptScript', SCRIPTS, asFileOf([script], checkFile));

const [inMarkdown, inScript] = [[skillr, agentSkill, prompt], [script]].map((formats) =>
  asFileOf(formats, checkCursor),
);
fuzz('the cursor', [...HEADERS, ...SCRIPTS], (text, dice) => (text.includes('@') ? inScript : inMarkdown)(text, dice));
