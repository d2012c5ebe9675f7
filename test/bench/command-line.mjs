import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { CLI } from '../support/cli.mjs';
import { count, FLOOR, ms, race, table, times } from './measure.mjs';
import { discard, nameOf, realWorkspace, workspace } from './workspaces.mjs';

export const CHECK = [CLI, 'check', '--format', 'json'];

function verify({ stdout }, { typos }) {
  const faults = JSON.parse(stdout).diagnostics.filter(({ severity }) => severity !== 'info');
  if (typos !== undefined)
    assert.deepEqual(
      faults.map(({ code }) => code),
      Array(typos).fill('include-not-found'),
    );
}

export function check({ shapes }) {
  const row = table('Cold `check`', 'Workspace', 'Skills', '`check`', 'Floor', 'Ratio');
  const compare = (generated, floor, rounds) => {
    const [ours, least] = race(rounds, generated.root, [CHECK, floor]);
    verify(ours, generated);
    const figures = [ms(ours.milliseconds), ms(least.milliseconds), times(ours.milliseconds / least.milliseconds)];
    row(generated.title, count(generated.size), ...figures);
  };
  const formats = shapes ?? ['flat', 'folders', 'prompts', 'scripts'];
  for (const shape of formats) compare(workspace(shape, 10), ['-e', '0'], 21);
  compare(workspace(formats[0], 100), FLOOR, 11);
  for (const shape of shapes ?? [...formats, 'projects', 'hub', 'haystack'])
    compare(workspace(shape, 10_000), FLOOR, 7);
  for (const real of ['agent-skills', 'promptscript'].map(realWorkspace)) if (real) compare(real, FLOOR, 11);
}

export function peers({ skillr, promptscript }) {
  if (!skillr && !promptscript) return;
  const row = table('Beside other checkers', 'Peer', 'Skills', 'Peer', '`check`', 'Faster by');
  const compare = (title, generated, words, rounds) => {
    const [ours, theirs] = race(rounds, generated.root, [CHECK, words]);
    verify(ours, generated);
    assert.match(theirs.stdout + theirs.stderr, /skill-\d|typo-\d/, `${title} did not read the skills`);
    const figures = [ms(theirs.milliseconds), ms(ours.milliseconds), times(theirs.milliseconds / ours.milliseconds)];
    row(title, count(generated.size), ...figures);
  };
  if (skillr) compare('`skillr lint`', workspace('flat', 10_000), [skillr, 'lint'], 3);
  if (promptscript) {
    const scripts = workspace('scripts', 1000);
    const files = readdirSync(join(scripts.root, 'scripts')).map((name) => `scripts/${name}`);
    compare('`prs validate`', scripts, [promptscript, 'validate', ...files], 1);
  }
}

export function others({ shapes = ['flat', 'folders', 'scripts'] }) {
  const row = table('Other commands', 'Workspace', 'Skills', '`resolve FILE`', '`graph`', '`build`', '`build` again');
  for (const shape of shapes) {
    for (const size of [100, 10_000]) {
      const generated = workspace(shape, size);
      const { root, title, pathOf } = generated;
      const [resolved, graph] = race(3, root, [
        [CLI, 'resolve', pathOf(size - 1)],
        [CLI, 'graph'],
      ]);
      assert.ok(resolved.stdout.includes(`Rules of ${nameOf(size - 1)}.`) && graph.stdout.includes(nameOf(size - 1)));
      const [cold] = race(1, root, [[CLI, 'build']]);
      // Those above a typo are held back.
      assert.ok(readdirSync(join(root, '.claude/skills')).length > size / 4);
      const [again] = race(3, root, [[CLI, 'build']]);
      row(title, count(size), ...[resolved, graph, cold, again].map(({ milliseconds }) => ms(milliseconds)));
      discard(generated);
    }
  }
}
