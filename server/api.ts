import { resolve as resolvePath } from 'node:path';
import { diagnosticsOfOutcome } from '../shared/diagnostics/diagnostic';
import type { FileReport } from '../shared/diagnostics/reporter';
import { enginePath } from './disk/disk';
import { openFolders } from './open';
import type * as Public from './public';
import { findingsOf, resolvedTextOf } from './results';
import { resolveTarget, reveal, skillIn } from './targets';

export const openWorkspace: typeof Public.openWorkspace = (folder) => {
  const root = enginePath(folder);
  const workspace = openFolders([root]);
  // Starts the scan, whose steps are taken only once an answer needs them.
  reveal(workspace, root);
  const reports = new Map<string, FileReport>();
  const settle = () => workspace.settle(reports);

  return {
    check: () =>
      [...settle().values()].sort((a, b) => (a.path < b.path ? -1 : 1)).flatMap((report) => findingsOf(report, root)),

    resolve(fileOrSlug, { skill, variables } = {}) {
      const source = skillIn(workspace, fileOrSlug, root, settle);
      return workspace.consistently(() => {
        const resolution = resolveTarget(source, { skill, variables: variables && new Map(Object.entries(variables)) });
        const diagnostics = diagnosticsOfOutcome(resolution).flatMap(({ source, diagnostic }) =>
          findingsOf({ path: source.path, diagnostics: [diagnostic] }, root),
        );
        if (resolution.refused) return { refused: true, diagnostics, reason: resolution.reason };
        return {
          refused: false,
          ...resolvedTextOf(resolution, root),
          diagnostics,
          notes: [...(resolution.notes ?? [])],
        };
      });
    },

    changed(paths) {
      for (const path of paths) workspace.changed([enginePath(resolvePath(root, path))]);
    },
  };
};
