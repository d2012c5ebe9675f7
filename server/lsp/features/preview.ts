import { diagnosticsOfOutcome } from '../../../shared/diagnostics/diagnostic';
import type { Preview, PreviewFault, PreviewParams } from '../../../shared/protocol';
import { layOut, layOutRefusal } from '../../../shared/resolve/layout';
import { resolve } from '../../../shared/resolve/resolve';
import { textOf } from '../../../shared/resolve/segment';
import { isWithin } from '../../../shared/text/paths';
import type { Source } from '../../../shared/workspace/source';
import type { Workspace } from '../../../shared/workspace/workspace';
import { committedFiles } from '../../disk/committed-files';
import { openFolders } from '../../open';
import type { Feature, Session } from '../session';

/** No one reads more, and a dense cycle has thousands. */
const MAX_FAULTS = 100;

export const preview: Feature = (session) => {
  session.onRequest('skillweave/preview', (params) =>
    session.withSource(params.uri, (current, workspace) => {
      const source = params.revision ? committed(current) : current;
      return source && previewOf(session, source, workspace, params);
    }),
  );
  return {};
};

function committed({ index, path }: Source): Source | undefined {
  const root = index.tree.roots.find((root) => isWithin(root.path, path))?.path ?? path;
  const workspace = openFolders([root], committedFiles(root));
  return workspace.sourceAt(path);
}

export function previewOf(
  session: Session,
  source: Source,
  { tokens }: Workspace,
  { skill, variables }: Omit<PreviewParams, 'uri'>,
): Preview {
  const resolution = resolve(source, { skill, variables: variables && new Map(Object.entries(variables)) });
  const faults = diagnosticsOfOutcome({
    ...resolution,
    faults: resolution.faults.filter(({ severity }) => severity !== 'info').slice(0, MAX_FAULTS),
  }).map(({ source, diagnostic: { range, severity, code, message } }): PreviewFault => ({
    location: { uri: session.uriOf(source), range },
    place: `${source.label}:${range.start.line + 1}`,
    severity,
    code,
    message,
  }));
  const name = resolution.skill ?? source.summary.name;
  const common = { name, faults, skills: [...(resolution.skills ?? [])], skill: resolution.skill };
  if (resolution.refused)
    return { ...common, ...layOutRefusal(name, resolution.reason, faults), notes: [], variables: [] };

  const segments = resolution.whole ?? resolution.segments;
  return {
    ...common,
    ...layOut(source, resolution, tokens, (origin) => session.locationOf(origin.source, origin)),
    resolved: textOf(segments),
    tokens: tokens.countAll(segments),
    notes: [...(resolution.notes ?? [])],
    variables: [...resolution.variables],
  };
}
