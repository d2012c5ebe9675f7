// Extracting a selection into a new skill, and inlining an include.
import { quote, type Fix } from '../diagnostics/fault';
import type { Link } from '../formats/format';
import type { Span } from '../text/span';
import type { Source } from '../workspace/source';
import { objectToNewSkill } from './names';

const WORDS_IN_NAME = 4;
const MAX_NAME_LENGTH = 40;
const MAX_ATTEMPTS = 100;

const titled = (title: string, caveat: string | undefined) => (caveat ? `${title} (${caveat})` : title);

export function extraction(source: Source, selection: Span): Fix | undefined {
  const { format } = source;
  const project = format.projectOf(source);
  const name = selection.end > selection.start ? freeName(source, project, selection) : undefined;
  if (name === undefined) return undefined;
  const path = format.authoring.pathIn(project, name, source.path);
  const result = format.authoring.extract(source, selection, path);
  if (!result) return undefined;
  return {
    title: titled(`Extract into the new skill ${quote(name)}`, result.caveat),
    edits: result.edits,
    change: { creations: [{ path, text: format.authoring.scaffold(path, result.body) }] },
  };
}

export function inlining(source: Source, link: Link): Fix | undefined {
  const result = source.format.authoring.inline(source, link);
  return result && { title: titled(`Inline ${quote(link.reference.written)}`, result.caveat), edits: result.edits };
}

/** LSP has no way to ask for a name, so the opening words give one. A rename changes it. */
function freeName(source: Source, project: string, { start, end }: Span): string | undefined {
  const opening = source.text().slice(start, end).trimStart().split('\n', 1)[0] ?? '';
  const words =
    opening
      .slice(0, 200)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  const worded = words.slice(0, WORDS_IN_NAME).join('-');
  const isUsable = worded.length <= MAX_NAME_LENGTH && source.format.authoring.objectTo(worded) === undefined;
  const stem = isUsable ? worded : 'extracted';
  for (let count = 1; count <= MAX_ATTEMPTS; count++) {
    const name = count === 1 ? stem : `${stem}-${count}`;
    if (objectToNewSkill(source.index, source.format, project, name, source.path) === undefined) return name;
  }
  return undefined;
}
