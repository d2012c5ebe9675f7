// Telling a prompt from other Markdown.
import { findFences } from '../../frontmatter/fences';
import { IN_SKILLR_PROJECT } from '../skillr';

const LIBRARY = '/prompts/';
const NEVER_A_PROMPT = /(?:\/SKILL|\/defaults|\.test)\.md$/;
const SECTION_HEADING = /^#[ \t]+(?:system instructions|prompt template)[ \t]*$/im;
const SIGNALS_NEEDED = 3;

export function mayBePrompt(path: string): boolean {
  return path.endsWith('.md') && !NEVER_A_PROMPT.test(path) && !IN_SKILLR_PROJECT.test(path);
}

/** Keys are found by line, so that a prompt whose YAML is broken still counts. */
export function isPrompt(path: string, text: string | undefined): boolean {
  const isInLibrary = path.includes(LIBRARY);
  if (text === undefined) return isInLibrary;
  const header = text.slice(0, findFences(text, 'loose')?.yaml.end ?? 0);
  const signals =
    Number(isInLibrary) +
    Number(/^["']?id["']?[ \t]*:/m.test(header)) +
    Number(/^["']?schema_version["']?[ \t]*:/m.test(header));
  return signals >= SIGNALS_NEEDED || (signals === SIGNALS_NEEDED - 1 && SECTION_HEADING.test(text));
}

/** The nearest folder called `prompts` above a file. */
export function libraryOf(path: string): string | undefined {
  const at = path.lastIndexOf(LIBRARY);
  return at < 0 ? undefined : path.slice(0, at + LIBRARY.length - 1);
}
