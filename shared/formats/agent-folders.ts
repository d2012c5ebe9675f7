import type { Fault, Fix } from '../diagnostics/fault';
import { childPath, folderOf } from '../text/paths';
import type { Source } from '../workspace/source';

/** The folders from which agents load skills by themselves. */
const AGENT_FOLDER = /\/\.(?:agents|claude|codex|cursor|devin|gemini|github|opencode|windsurf)\/skills$/;

/** No agent acts on includes, so a skill that has some must not be what an agent reads. */
export function checkAgentFolder(source: Source): Fault[] {
  const [first] = source.summary.references;
  if (!first || !AGENT_FOLDER.test(source.format.projectOf(source))) return [];
  const message =
    'Agents read this folder directly and ignore includes. Keep the source in skills/ and run "skillweave build".';
  return [{ code: 'runtime-differs', severity: 'info', message, span: first, fixes: [moveToSources(source)] }];
}

/** Includes never cross projects, so all skills that are tied to this one move with it. */
export function moveToSources(source: Source): Fix {
  return {
    title: 'Move to skills/, with the skills that it is tied to',
    get change() {
      const project = childPath(folderOf(folderOf(source.format.projectOf(source))), 'skills');
      const tied = new Set([source]);
      for (const member of tied) {
        for (const includer of member.includers) tied.add(includer);
        for (const { target } of member.links) if (target) tied.add(target);
      }
      return {
        moves: [...tied].map(({ path, summary }) => ({ from: folderOf(path), to: childPath(project, summary.name) })),
      };
    },
  };
}
