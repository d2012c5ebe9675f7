// Each interface has to answer, or refuse with a cause, in a bounded heap. The benchmark shows how fast.
import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { OUT, snapshot } from '../build/support.mjs';
import { CLI } from '../support/cli.mjs';
import { folderWith } from '../support/folder.mjs';
import { HOSTILE } from '../support/hostile.mjs';
import { serveFolder } from '../support/lsp.mjs';
import { FORMATS } from '../support/skills.mjs';

process.env.NODE_OPTIONS = '--max-old-space-size=1024';

/** The code that `check` has to give, by format where they differ: slugs, prompts, phases. */
const CAUSES = {
  'all include each other': 'include-cycle',
  'wide diamonds': 'output-too-large|include-depth',
  'wide diamonds with short bodies': 'output-too-large|include-depth',
  'wide diamonds without bodies': 'output-too-large|include-depth|include-empty',
  'a long ring': 'include-cycle',
  'a long chain': 'include-depth|^$',
  'a 100 MB file': 'file-too-large',
  'a binary file': 'file-unreadable',
  'deep brackets': 'frontmatter-invalid|syntax',
  'multiplying aliases': 'frontmatter-invalid|syntax',
  'a huge list of missing includes': 'include-not-found',
};

function run(cwd, ...words) {
  const result = spawnSync(process.execPath, [CLI, ...words], { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 });
  expect([0, 1, 2], words.join(' ')).toContain(result.status);
  expect(result.stderr).not.toMatch(/^\s+at |call stack|Invalid (string|array) length/m);
  return result;
}

function expectBuild(root, shape) {
  const { status, stderr } = run(root, 'build');
  expect(status).toBe(1);
  expect(stderr).toMatch(new RegExp(CAUSES[shape]));
  const output = snapshot(root, OUT);
  expect(output[`${OUT}/sound/SKILL.md`]).toContain('Body of sound.');
  expect(output).not.toHaveProperty([`${OUT}/s0/SKILL.md`]);
  expect(Object.values(output).join('').length).toBeLessThan(2 ** 26);
}

/** These take minutes together, so only TEST_SLOW=1 runs them. */
const isSlow = (shape) => /long|huge|bodies/.test(shape);
const shapes = Object.keys(HOSTILE).filter((shape) => process.env.TEST_SLOW || !isSlow(shape));

describe.each(FORMATS)('$title', (format) => {
  test.each(shapes)('%s', { timeout: 300_000 }, async (shape) => {
    const root = folderWith({ ...HOSTILE[shape](format), ...format.file('sound') });
    const top = format.path('s0');
    const { diagnostics } = JSON.parse(run(root, 'check', '--format', 'json').stdout);
    expect([...new Set(diagnostics.map(({ code }) => code))].join()).toMatch(new RegExp(CAUSES[shape]));
    expect(diagnostics.filter(({ message }) => message.length > 1000)).toEqual([]);

    const resolved = run(root, 'resolve', top);
    expect(resolved.status === 0 ? resolved.stdout : resolved.stderr).not.toBe('');
    run(root, 'graph');
    if (format.title !== 'PromptOpsKit') expectBuild(root, shape);

    const editor = await serveFolder(root);
    await editor.settled();
    expect((await editor.preview(top)).shown).not.toBe('');
    expect(await editor.askOf(top, 'textDocument/codeLens')).not.toEqual([]);
    expect((await editor.preview(format.path('sound'))).resolved).toContain('Body of sound.');
  });
});
