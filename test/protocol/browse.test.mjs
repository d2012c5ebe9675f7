import { describe, expect, test } from 'vitest';
import { writeFiles } from '../support/folder.mjs';
import { serve } from '../support/lsp.mjs';
import { FORMATS, prompt, skillr } from '../support/skills.mjs';

function arrowsIn({ nodes, edges }) {
  const nameOf = (id) => nodes.find((node) => node.id === id).name;
  return edges.map(({ from, to, state }) => `${nameOf(from)} > ${nameOf(to)} ${state}`);
}

describe.each(FORMATS)('$title', ({ title, file, path, written }) => {
  const library = () => serve({ ...file('c', ['a', 'gone']), ...file('a', ['b']), ...file('b', ['a']) });

  test('the view lists projects, skills and includes, with their faults', async () => {
    const editor = await library();
    const [project, ...others] = await editor.request('skillweave/projects', {});
    expect([project, ...others]).toMatchObject([{ format: title, skillCount: 3 }]);
    expect(project.errors + project.warnings).toBe(3);
    const page = await editor.request('skillweave/skills', { project: project.id, offset: 1, limit: 5 });
    expect(page).toMatchObject([
      { name: 'b', errors: 1, includeCount: 1 },
      { name: 'c', includeCount: 2 },
    ]);
    expect(await editor.request('skillweave/includes', { uri: page[1].uri })).toMatchObject([
      { written: written('a'), state: 'ok', target: { name: 'a', errors: 1 } },
      { written: written('gone'), state: 'missing' },
    ]);
    await editor.edit(path('b'), file('b')[path('b')]);
    const [mended] = await editor.request('skillweave/projects', {});
    expect(mended.errors + mended.warnings).toBe(1);
  });

  test('the graph marks cycles and missing targets', async () => {
    const graph = await (await library()).request('skillweave/graph', {});
    expect(arrowsIn(graph)).toEqual(['a > b cycle', 'b > a cycle', 'c > a ok', `c > ${written('gone')} missing`]);
    expect(graph.isPartial).toBe(false);
  });

  test("a new skill is valid, and in the project's own format", async () => {
    const editor = await serve(file('a'));
    const { project } = await editor.request('skillweave/describe', { uri: editor.uri(path('a')) });
    const { uri, text } = await editor.request('skillweave/newSkill', { project, name: 'fresh' });
    const fresh = path('fresh').replace(/^scripts/, '.promptscript/skills');
    expect(editor.path(uri)).toBe(fresh);
    writeFiles(editor.root, { [fresh]: text });
    await editor.watcherSaw(fresh);
    expect(await editor.marks()).toEqual([]);
    expect((await editor.request('skillweave/newSkill', { project, name: 'fresh' })).refusal).toMatch(
      /is taken|already exists/,
    );
  });
});

test('a large graph opens on the neighbourhood of the current skill', async () => {
  const crowd = Array.from({ length: 200 }, (_, index) => skillr(`user-${index}`, ['hub']));
  const editor = await serve(Object.assign({ ...skillr('hub', ['low']), ...skillr('low') }, ...crowd));
  const around = (name) => editor.request('skillweave/graph', { uri: editor.uri(`.skillr/skills/${name}.md`) });
  expect(arrowsIn(await around('user-7'))).toEqual(['hub > low ok', 'user-7 > hub ok']);
  expect(await around('hub')).toMatchObject({ isPartial: true, focus: '.skillr/skills/hub.md', nodes: { length: 40 } });
});

test('the graph shows which defaults a prompt inherits', async () => {
  const editor = await serve({ ...prompt('a'), 'prompts/defaults.md': '---\nmodel: m\n---\n' });
  expect(arrowsIn(await editor.request('skillweave/graph', {}))).toEqual(['a > prompts/defaults.md defaults']);
});

test('the first skill of a workspace is an Agent Skill', async () => {
  const editor = await serve({});
  expect((await editor.request('skillweave/newSkill', { name: 'first' })).uri).toBe(
    editor.uri('skills/first/SKILL.md'),
  );
});
