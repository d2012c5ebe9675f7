import { type Disposable, languages, Location as EditorLocation, type Position, Uri } from 'vscode';
import type { Location } from 'vscode-languageserver-types';
import type { Preview } from '../../shared/protocol';
import { toRange } from '../workbench';
import { PREVIEW_SCHEME } from './address';
import type { Previews } from './previews';

/** The place in a source file from which a position of the preview came. */
export function originAt(preview: Preview | undefined, position: Position): Location | undefined {
  const part = preview?.parts.findLast(({ range }) => toRange(range).contains(position));
  const origin = part?.origins.findLast(({ range }) => toRange(range).start.isBeforeOrEqual(position));
  if (!origin) return part?.origins[0]?.location;

  const { start, end } = origin.location.range;
  const linesDown = Math.min(position.line, origin.range.end.line) - origin.range.start.line;
  const place = linesDown === 0 ? start : { line: Math.min(start.line + linesDown, end.line), character: 0 };
  return { uri: origin.location.uri, range: { start: place, end: place } };
}

/** Makes Ctrl+click, F12 and Peek work on every line of a preview. */
export function provideOrigins(previews: Previews): Disposable {
  return languages.registerDefinitionProvider(
    { scheme: PREVIEW_SCHEME },
    {
      provideDefinition({ uri }, position) {
        const origin = originAt(previews.shownIn(uri), position);
        return origin && new EditorLocation(Uri.parse(origin.uri), toRange(origin.range));
      },
    },
  );
}
