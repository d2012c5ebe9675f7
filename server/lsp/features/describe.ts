import type { FileDescription } from '../../../shared/protocol';
import type { Source } from '../../../shared/workspace/source';
import type { Feature } from '../session';

export function projectId(source: Source): string {
  return `${source.format.id}:${source.format.projectOf(source)}`;
}

export const describe: Feature = (session) => {
  session.onRequest('skillweave/describe', ({ uri }) =>
    session.withSource(uri, (source): FileDescription | undefined => {
      const { role, name } = source.summary;
      return role === 'skill' ? { kind: 'skill', name, project: projectId(source) } : undefined;
    }),
  );
  return {};
};
