import { describe, expect, test } from 'vitest';
import { fixesFor } from '../../shared/refactor/fixes';
import { repairsFor } from '../../shared/refactor/moves';
import { extraction, inlining } from '../../shared/refactor/restructure';
import { applyEdits } from '../../shared/text/change';
import { openMemory, ROOT } from '../support/memory.mjs';
import { agentSkill, prompt, skillr } from '../support/skills.mjs';

const TOP = 'skills/top/SKILL.md';
const LIBRARY = Object.assign(agentSkill('a', ['x', 'y']), ...['b', 'c', 'x', 'y'].map((slug) => agentSkill(slug)));
const topWith = (lines, eol = '\n') => `---\nname: top\n${lines}\ndescription: T\n---\nBody\n`.replaceAll('\n', eol);
const sourceOf = (text) => openMemory({ ...LIBRARY, [TOP]: text }).source(TOP);
const entriesOf = ({ links }) => links.map(({ reference }) => reference.written);

/** The extraction of the text between `«` and `»` in the first file, with that file's text afterwards. */
function extract(files) {
  const [[path, marked]] = Object.entries(files);
  const text = marked.replace(/[«»]/g, '');
  const selection = { start: marked.indexOf('«'), end: marked.indexOf('»') - 1 };
  const fix = extraction(openMemory({ ...files, [path]: text }).source(path), selection);
  return fix && { title: fix.title, left: applyEdits(text, fix.edits), created: fix.change.creations[0].text };
}

describe.each(['\n', '\r\n'])('with %j line ends', (eol) => {
  test.each([
    'includes: [ a , b , ]',
    'includes: [a, # one\n  b]',
    'includes: [a\n  , b\n  , c]',
    'includes: [\n  a,\n  "b"\n]',
    'includes: [ # none yet\n]',
    'includes: [!!str a, b]',
    'includes: &list [a]\nother: *list',
    'other: &list [a]\nincludes: *list',
    'other: &list\n  - a\nincludes: *list',
    'includes:\n  -\n    a\n  - !!str b',
    'includes:\n- b\n- >-\n  a',
    'metadata:\n  includes: a',
    'metadata:\n  includes: ""',
    'metadata:\n  includes: |\n  other: 1',
    'metadata:\n  includes: >\n    a\n    b',
    'metadata: {includes: a, other: 1}',
    'metadata: {includes: a b, other: 1}',
  ])('each edit of %j changes its entry alone', (lines) => {
    const text = topWith(lines, eol);
    const source = sourceOf(text);
    const { authoring } = source.format;
    const entries = entriesOf(source);
    const check = (edits, expected) => {
      const edited = sourceOf(applyEdits(text, edits));
      expect(edited.summary, edited.text()).toMatchObject({ faults: [], description: 'T' });
      expect(entriesOf(edited), edited.text()).toEqual(expected);
      expect(edited.text().replaceAll(eol, '')).not.toMatch(/[\r\n]/);
    };
    check(extraction(source, { start: text.indexOf('Body'), end: text.length }).edits, [...entries, 'body']);
    for (const [index, link] of source.links.entries()) {
      check(authoring.remove(source, link), entries.toSpliced(index, 1));
      check([authoring.rewrite(source, link, 'null')], entries.with(index, 'null'));
      check(inlining(source, link).edits, entries.toSpliced(index, 1, ...entriesOf(link.target)));
    }
  });

  test.each([
    ['includes: # key\n  # why\n  - a', 'includes: [] # key\n  # why'],
    ['includes: [\n  # why\n  a\n]', 'includes: [\n  # why\n]'],
    ['includes: [a, # one\n  b]', 'includes: [ # one\n  b]'],
  ])('removing the first entry of %j keeps the comments around it', (before, after) => {
    const source = sourceOf(topWith(before, eol));
    expect(applyEdits(source.text(), source.format.authoring.remove(source, source.links[0]))).toBe(
      topWith(after, eol),
    );
  });

  test.each([
    ['- a\n    - «b»\n\nNext.', '- a\n    -\n\nNext.', 'b'],
    ['- a\n    «- b\n    - c»\n\nNext.', '- a\n\nNext.', '- b\n- c'],
    ['Intro.\n\n«- a»\n  - b', 'Intro.\n\n  - b', '- a'],
    ['- a\n  «- b»\n- c', '- a\n- c', '- b'],
    ['One. «Two.» Three.', 'One. Three.', 'Two.'],
  ])('extracting from %j keeps the paragraphs and levels', (body, left, created) => {
    const withEol = (text) => text.replaceAll('\n', eol);
    const result = extract({ [TOP]: withEol(agentSkill('top', [], body)[TOP]) });
    expect(result.left.split(withEol('---\n\n'))[1]).toBe(withEol(`${left}\n`));
    expect(result.created.split(/---\s+/)[2].trimEnd()).toBe(withEol(created));
  });
});

test.each(['```sh\n«# count\nwc»\n```', '«```sh»\n# count\n```', '```sh\nwc\n«```»\n\n# Prompt template\nHi'])(
  'extracting half a code block is not offered where a prompt would lose text: %j',
  (body) => expect(extract(prompt('top', [], body))).toBeUndefined(),
);

test('an open code block is not inlined above a template', () => {
  const files = { ...prompt('top', ['open'], 'Hi.\n\n# Prompt template\nAsk.'), ...prompt('open', [], '```\nx') };
  const source = openMemory(files).source('prompts/top.md');
  expect(inlining(source, source.links[0])).toBeUndefined();
});

test('extracting from a fragment says that its includers get the inherited includes', () => {
  const { title } = extract({
    ...prompt('tone', [], '«Greet.»\n\nAnswer.'),
    'prompts/defaults.md': '---\nincludes: [./safety.md]\n---\n',
    ...prompt('safety'),
    ...prompt('reply', ['tone']),
  });
  expect(title).toBe('Extract into the new skill "greet" (passes the inherited includes on to its includers)');
});

test.each([[['mid']], [['ring']]])('a skill that leads back to itself through %j is not inlined', (includes) => {
  const files = { ...skillr('top', ['mid']), ...skillr('mid', includes), ...skillr('ring', ['mid']) };
  const source = openMemory(files).source('.skillr/skills/top.md');
  expect(inlining(source, source.links[0])).toBeUndefined();
});

describe('a move', () => {
  const editedBy = (files, from, to) =>
    repairsFor(openMemory(files).workspace.index, [{ from: `${ROOT}/${from}`, to: `${ROOT}/${to}` }]).map(({ path }) =>
      path.slice(ROOT.length + 1),
    );

  test('to a name with a space is not written into one string of slugs', () => {
    const files = { ...agentSkill('b'), ...agentSkill('a', ['b']), [TOP]: topWith('metadata:\n  includes: b') };
    expect(editedBy(files, 'skills/b', 'skills/b: old').sort()).toEqual(['skills/a/SKILL.md', 'skills/b/SKILL.md']);
  });

  test('of a whole library of prompts keeps their ids', () => {
    expect(editedBy({ ...prompt('desk/reply'), ...prompt('shop/reply') }, 'prompts', 'library')).toEqual([]);
  });
});

test.each([
  ['license: a: b\n  c\n\n  d\n  # why', 'license: "a: b c\\nd"\n  # why'],
  ['license: "MIT" or: none', 'license: "\\"MIT\\" or: none"'],
  ['metadata:\n  short: a: b\n  other: c', 'metadata:\n  short: "a: b"\n  other: c'],
  ['includes: b c', 'includes: [b, c]'],
])('the fix of %j gives %j', (before, after) => {
  const source = sourceOf(topWith(before));
  const [{ edits }] = fixesFor({ source, ...source.summary.faults[0] });
  expect(applyEdits(source.text(), edits)).toBe(topWith(after));
});

test('extracting where agents read the sources says that they will miss the text', () => {
  const { title } = extract({ [`.claude/${TOP}`]: agentSkill('top', [], '«Greet.» Answer.')[TOP] });
  expect(title).toBe('Extract into the new skill "greet" (hides it from agents that read this folder)');
});

test.each([
  ['skills/My Skill/SKILL.md', '---\nname: my-skill\ndescription: T\n---\n', []],
  ['prompts/a.md', prompt('a', ['.\\b.md'])['prompts/a.md'], ['Change to "./b.md"', 'Remove ".\\\\b.md"']],
])('no fix in %s makes another fault', (path, text, titles) => {
  const { workspace, source } = openMemory({ [path]: text, ...prompt('b') });
  const [fault] = workspace.reporter.faultsIn(source(path));
  expect(fixesFor(fault).map(({ title }) => title)).toEqual(titles);
});
