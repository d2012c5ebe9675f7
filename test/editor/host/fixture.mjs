// The workspace of the extension-host suite. Each case has a folder of its own.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../../support/folder.mjs';
import { agentSkill, FORMATS, skillr } from '../../support/skills.mjs';
import { commitAll, git, within } from '../support/workspace.mjs';

export function createWorkspace(root) {
  writeFiles(root, {
    'notes.md': '---\nincludes: [nothing]\n---\n\nOrdinary Markdown.\n',
    'languages/prompts/ask.prompt.md': '---\nid: ask\nschema_version: 1\nincludes: [./gone.md]\n---\nHi\n',
    ...within(
      'formats',
      ...FORMATS.flatMap(({ file }) => [
        file('top', ['part']),
        file('part'),
        file('spare'),
        file('lost', ['nowhere']),
        file('selfish', ['selfish']),
        file('ping', ['pong']),
        file('pong', ['ping']),
      ]),
    ),
    ...within('unsaved', skillr('a', ['b']), skillr('b', ['c']), skillr('c', ['d']), skillr('d')),
    ...within('created', skillr('top', ['later'])),
    ...within('deleted', skillr('top'), skillr('other')),
    ...within('copied', skillr('top', ['part']), skillr('part', [], 'One.\r\nTwo.')),
    ...within('moved', agentSkill('top', ['part']), agentSkill('part')),
    ...within('branches', agentSkill('top', ['old']), agentSkill('old'), agentSkill('loop', ['loop'])),
  });
  commitAll(root, 'main');

  rmSync(join(root, 'branches'), { recursive: true });
  writeFiles(root, within('branches', agentSkill('top', ['new', 'old']), agentSkill('new')));
  commitAll(root, 'other');
  git(root, 'checkout', 'main');
}
