import { sourceOfBuilt } from '../../../shared/build/provenance';
import type { FileDescription } from '../../../shared/protocol';
import { projectIdOf } from '../../../shared/workspace/inventory';
import type { Feature, Session } from '../session';
import { fileUri, pathOf } from '../uris';

export const describe: Feature = (session) => {
  session.onRequest('skillweave/describe', ({ uri }) => describeOutput(session, uri) ?? describeSkill(session, uri));
  return {};
};

function describeOutput({ workspaces }: Session, uri: string): FileDescription | undefined {
  const path = pathOf(uri);
  const tree = path === undefined ? undefined : workspaces.holding(path)?.index.tree;
  const source = tree && path !== undefined ? sourceOfBuilt(tree, path) : undefined;
  return source === undefined ? undefined : { kind: 'output', sourceUri: fileUri(source) };
}

function describeSkill(session: Session, uri: string): FileDescription | null {
  return session.withSource(uri, (source): FileDescription | undefined => {
    const { role, name } = source.summary;
    return role === 'skill' ? { kind: 'skill', name, project: projectIdOf(source) } : undefined;
  });
}
