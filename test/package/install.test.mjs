// The package as users get it, outside the checkout.
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { MANIFEST, ROOT } from '../../scripts/project.mjs';
import { Client } from '../support/client.mjs';
import { folderWith, readText, writeFiles } from '../support/folder.mjs';
import { examplesIn } from '../support/manual.mjs';
import { agentSkill } from '../support/skills.mjs';

const run = (cwd, program, ...words) => execFileSync(program, words, { cwd, encoding: 'utf8', stdio: 'pipe' });
const COMMIT = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '--no-gpg-sign', '-m', 'Test'];

/** What a clone would hold. Packing builds anew, which must not disturb the tests that are running dist/. */
function copyOfCheckout() {
  const copy = folderWith();
  const paths = run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const path of paths) if (path && existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(copy, path));
  return copy;
}

function packed() {
  const copy = copyOfCheckout();
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
  run(copy, 'npm', 'pack');
  return ['--offline', join(copy, `${MANIFEST.name}-${MANIFEST.version}.tgz`)];
}

function committed() {
  const copy = copyOfCheckout();
  for (const words of [['init'], ['add', '.'], COMMIT]) run(copy, 'git', ...words);
  return [`git+${pathToFileURL(copy).href}`];
}

test.for([
  ['npm pack', packed],
  ['a git URL', committed],
])('installed from %s', { timeout: 600_000 }, async ([, origin], { skip }) => {
  skip(origin === committed && !process.env.TEST_SLOW, 'It needs the registry: set TEST_GIT_INSTALL=1');
  const root = folderWith({
    ...agentSkill('review', ['tone']),
    ...agentSkill('tone'),
    'package.json': '{}',
    '.gitignore': 'node_modules\n',
    // A budget makes the check load the tokenizer.
    'skillweave.json': '{ "tokenBudget": 100 }',
  });
  run(root, 'npm', 'install', '--save-dev', '--no-audit', '--no-fund', ...origin());
  const installed = join(root, 'node_modules', MANIFEST.name);
  expect(readdirSync(join(root, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual([MANIFEST.name]);
  expect(readdirSync(installed)).toEqual(expect.arrayContaining(['LICENSE', 'README.md', 'docs']));
  expect(readdirSync(installed, { recursive: true }).filter((path) => /(?<!\.d)\.ts$|\.mjs$/.test(path))).toEqual([]);

  const command = join(root, 'node_modules/.bin/skillweave');
  expect(run(root, command, 'check', '--strict')).toBe('Checked 2 files: no faults.\n');
  expect(run(root, command, 'resolve', 'review')).toBe('Body of tone.\n\nBody of review.');
  expectHookToGuard(root, command);
  await expectServer(root, command);
  expectTypedApi(root);
  expectNotices(readText(installed, 'dist/THIRD-PARTY-NOTICES.txt'));
});

function expectHookToGuard(root, command) {
  run(root, 'git', 'init');
  writeFiles(root, { '.git/hooks/pre-commit': examplesIn('ci.md', 'sh').find((code) => code.startsWith('#!')) });
  chmodSync(join(root, '.git/hooks/pre-commit'), 0o755);
  const commit = () => {
    run(root, 'git', 'add', '.');
    return spawnSync('git', ['-c', 'core.hooksPath=.git/hooks', ...COMMIT], { cwd: root, encoding: 'utf8' });
  };
  expect(commit()).toMatchObject({ status: 1, stderr: expect.stringContaining('Run "skillweave build"') });
  run(root, command, 'build');
  expect(readText(root, '.claude/skills/review/SKILL.md')).toContain('Body of tone.\n\nBody of review.');
  expect(commit().status).toBe(0);
  writeFiles(root, agentSkill('typo', ['tome']));
  expect(commit()).toMatchObject({ status: 1, stderr: expect.stringContaining('Did you mean "tone"?') });
}

async function expectServer(root, command) {
  const client = new Client([command, 'lsp', '--stdio']);
  onTestFinished(() => client.stop());
  await client.initialize([root]);
  await client.settled();
  const diagnostics = [...client.diagnostics.values()].flat();
  expect(diagnostics).toMatchObject([{ code: 'include-not-found' }]);
  expect(existsSync(new URL(diagnostics[0].codeDescription.href))).toBe(true);
}

function expectTypedApi(root) {
  const [example] = examplesIn('api.md', 'js');
  const misuse = '// @ts-expect-error A refusal has no text.\nworkspace.resolve("review").text;\n';
  writeFiles(root, { 'example.mjs': example, 'typed.mts': example + misuse });
  expect(run(root, process.execPath, 'example.mjs')).toMatch(
    /^skills\/typo\/SKILL.md:4 include-not-found: .*\nBody of tone.\n\nBody of review.\n$/,
  );
  expect(run(root, process.execPath, '-p', 'typeof require("skillweave").openWorkspace')).toBe('function\n');
  const compiler = [join(ROOT, 'node_modules/typescript/bin/tsc'), '--noEmit', '--strict', '--module', 'nodenext'];
  const compiled = spawnSync(process.execPath, [...compiler, 'typed.mts'], { cwd: root, encoding: 'utf8' });
  expect(compiled).toMatchObject({ status: 0, stdout: '' });
}

function expectNotices(text) {
  const notices = text.split(/\n\n-{80}\n\n/).slice(1);
  const names = notices.map((notice) => notice.split(' ')[0]);
  // The last two come only through other packages.
  const some = ['commander', 'gray-matter', 'vscode-languageclient', '@dagrejs/dagre', 'vscode-jsonrpc', 'kind-of'];
  expect(names).toEqual(expect.arrayContaining(some));
  expect(notices.filter((notice) => !/copyright/i.test(notice))).toEqual([]);
}
