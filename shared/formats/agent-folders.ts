import type { Fault, Fix } from '../diagnostics/fault';
import { childPath, folderOf, resolvePath } from '../text/paths';
import type { Source } from '../workspace/source';

/** The folders from which agents load skills by themselves. */
const AGENT_FOLDER = /\/\.(?:agents|claude|codex|cursor|devin|gemini|github|opencode|windsurf)\/skills$/;

/** No agent acts on includes, so a skill that has some must not be what an agent reads. */
export function checkAgentFolder(source: Source): Fault[] {
  const [first] = source.summary.references;
  const home = first && homeOf(source);
  if (!first || home === undefined) return [];
  const message =
    'Agents read this folder directly and ignore includes. Keep the source in skills/ and run "skillweave build".';
  return [{ code: 'runtime-differs', severity: 'info', message, span: first, fixes: [moveToSources(source, home)] }];
}

export function isInAgentFolder(source: Source): boolean {
  return homeOf(source) !== undefined;
}

/** Where a skill belongs that sits in an agent's folder, or in one that `build` writes to. */
function homeOf(source: Source): string | undefined {
  const project = source.format.projectOf(source);
  if (AGENT_FOLDER.test(project)) return childPath(folderOf(folderOf(project)), 'skills');
  const { path = '', buildOut = [] } = source.config;
  if (!buildOut.some((written) => resolvePath(folderOf(path), written) === project)) return undefined;
  const home = childPath(folderOf(path), 'skills');
  return home === project ? undefined : home;
}

/** Includes never cross projects, so all skills that are tied to this one move with it. */
function moveToSources(source: Source, project: string): Fix {
  return {
    title: 'Move to skills/, with the skills that it is tied to',
    get change() {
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
