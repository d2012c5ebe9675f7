import { skillAt, usesOf } from '../../../shared/graph/uses';
import { FILE_START } from '../../../shared/text/span';
import type { Feature } from '../session';

export const references: Feature = (session) => {
  session.connection.onReferences(async (params) => {
    await session.settledFor(params.textDocument.uri);
    return session.withCursor(params, (source, offset) => {
      // The first line stands for a file that states no name.
      const skill = skillAt(source, offset)?.skill ?? (params.position.line === 0 ? source : undefined);
      if (!skill) return undefined;
      const uses = usesOf(skill).map(({ includer, link }) => session.locationOf(includer, link.reference));
      const declaration = session.locationOf(skill, skill.summary.nameSpan ?? FILE_START);
      return params.context.includeDeclaration ? [declaration, ...uses] : uses;
    });
  });
  return { referencesProvider: true };
};
