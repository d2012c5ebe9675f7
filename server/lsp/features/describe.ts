import type { FileDescription } from '../../../shared/protocol';
import { projectIdOf } from '../../../shared/workspace/inventory';
import type { Feature } from '../session';

export const describe: Feature = (session) => {
  session.onRequest('skillweave/describe', ({ uri }) =>
    session.withSource(uri, (source): FileDescription | undefined => {
      const { role, name } = source.summary;
      return role === 'skill' ? { kind: 'skill', name, project: projectIdOf(source) } : undefined;
    }),
  );
  return {};
};
