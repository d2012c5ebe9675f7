// What CI and terminals are shown.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import { describe, expect, test } from 'vitest';
import { findProgram } from '../../scripts/project.mjs';
import { CLI } from '../support/cli.mjs';
import { folderWith } from '../support/folder.mjs';
import { skillr } from '../support/skills.mjs';

const ENV = { PATH: process.env.PATH, TERM: 'xterm-256color' };
const run = (cwd, words, env) =>
  spawnSync(process.execPath, [CLI, ...words], { cwd, encoding: 'utf8', env: { ...ENV, ...env } });

const EACH_SEVERITY = {
  ...skillr('a', ['b']),
  ...skillr('b', ['a']),
  ...skillr('c', ['nothing']),
  ...skillr('d', ['e', 'f']),
  ...skillr('e', ['f']),
  ...skillr('f'),
};
const awkward = (folder, slug) => ({
  [`${folder}/.skillr/skills/a.md`]: `---\nid: a\nname: a\nincludes: ['${slug}']\n---\n`,
});

describe('--format github', () => {
  const report = (root, env) => run(root, ['check', '--format', 'github'], env);

  test('gives one command for each diagnostic, and nothing for a sound workspace', () => {
    const { status, stdout } = report(folderWith(EACH_SEVERITY));
    expect([status, ...stdout.split('\n').map((line) => line.replace(/(?<=.)::.+/, ''))]).toEqual([
      1,
      '::error file=.skillr/skills/a.md,line=4,endLine=4,col=12,endColumn=13,title=include-cycle',
      '::error file=.skillr/skills/b.md,line=4,endLine=4,col=12,endColumn=13,title=include-cycle',
      '::warning file=.skillr/skills/c.md,line=4,endLine=4,col=12,endColumn=19,title=include-not-found',
      '::notice file=.skillr/skills/d.md,line=4,endLine=4,col=15,endColumn=16,title=include-diamond',
      '',
    ]);
    expect(report(folderWith(skillr('a')))).toMatchObject({ status: 0, stdout: '' });
  });

  test.skipIf(process.platform === 'win32')('no name ends a property or starts another command', () => {
    const folder = 'x,line=9\r\n::error::50%';
    const { stdout } = report(
      folderWith({ ...awkward(folder, '%0A'), ...skillr('b', ["'%0A'"]), ...skillr('c', ['a']) }),
    );
    const lines = stdout.trimEnd().split(/[\r\n]/);
    expect(lines).toEqual([
      expect.stringContaining('::Include "%250A" is not found'),
      expect.stringContaining('x,line=9%0D%0A::error::50%25/'),
      expect.stringContaining('::warning file=x%2Cline=9%0D%0A%3A%3Aerror%3A%3A50%25/.skillr/skills/a.md,line=4,'),
    ]);
  });
});

describe('--format sarif', () => {
  const schema = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
  // It is written in draft 4. Only these two keys keep Ajv from reading it as draft 7.
  delete schema.$schema;
  delete schema.id;
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  function report(files) {
    const log = JSON.parse(run(folderWith(files), ['check', '--format', 'sarif']).stdout);
    validate(log);
    expect(validate.errors).toBeNull();
    expect(validate({ ...log, runs: [{ ...log.runs[0], results: [{ level: 'info' }] }] })).toBe(false);
    return log.runs[0];
  }

  test('has a rule, a level and a place for each diagnostic', () => {
    const { results, tool } = report(EACH_SEVERITY);
    expect(results.map(({ level, ruleId, ruleIndex }) => [level, ruleId, tool.driver.rules[ruleIndex].id])).toEqual([
      ['error', 'include-cycle', 'include-cycle'],
      ['error', 'include-cycle', 'include-cycle'],
      ['warning', 'include-not-found', 'include-not-found'],
      ['note', 'include-diamond', 'include-diamond'],
    ]);
    expect(results[0].relatedLocations.map(({ message }) => message.text)).toEqual(['a includes b', 'b includes a']);
    expect(results[2].locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: '.skillr/skills/c.md' },
      region: { startLine: 4, startColumn: 12, endLine: 4, endColumn: 19 },
    });
    expect(report(skillr('a')).results).toEqual([]);
  });

  test('no name makes a link, a placeholder or a fragment', () => {
    const [{ message, locations }] = report(awkward('é #1%', '[x](1) {0}')).results;
    expect(message.text).toContain(String.raw`"\[x\](1) {{0}}"`);
    expect(locations[0].physicalLocation.artifactLocation.uri).toBe('%C3%A9%20%231%25/.skillr/skills/a.md');
  });
});

test.each([
  ['github', 'file='],
  ['sarif', '"uri":"'],
])('--format %s names files from the checkout, when run inside it', (format, before) => {
  const root = folderWith(awkward('app', 'nothing'));
  const report = (checkout) => run(join(root, 'app'), ['check', '--format', format], { GITHUB_WORKSPACE: checkout });
  expect(report(root).stdout).toContain(`${before}app/.skillr/skills/a.md`);
  expect(report(folderWith()).stdout).toContain(`${before}.skillr/skills/a.md`);
});

describe('colour and progress', () => {
  const COLOUR = /\[3\dm/;
  const library = () =>
    folderWith(Object.assign({}, EACH_SEVERITY, ...Array.from({ length: 300 }, (_, n) => skillr(`s${n}`))));
  const hasScript = process.platform === 'linux' && findProgram('script');
  const inTerminal = (cwd, words, env) =>
    spawnSync('script', ['-qec', `"$NODE" "$CLI" ${words}`, '/dev/null'], {
      ...{ cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] },
      env: { ...ENV, NODE: process.execPath, CLI, ...env },
    }).stdout;

  test('never reach a pipe, not even in CI', () => {
    const root = library();
    for (const words of [['check'], ['build', '--check'], ['build']]) {
      const { stdout, stderr } = run(root, words, { CI: 'true' });
      expect(stdout + stderr).toContain('include-cycle');
      expect(stdout + stderr).not.toMatch(/[^\P{Cc}\n]|Building/u);
    }
  });

  test.runIf(hasScript)('appear on a terminal, where NO_COLOR turns colour off', () => {
    const root = library();
    expect(inTerminal(root, 'check')).toMatch(COLOUR);
    expect(inTerminal(root, 'check', { NO_COLOR: '1' })).toMatch(/^\P{Cc}*include-cycle/u);
    expect(inTerminal(root, 'build --check')).toContain('\x1B[32m+Body of f.');
    expect(inTerminal(root, 'build')).toMatch(/Building \d+ of 306/);
  });
});
