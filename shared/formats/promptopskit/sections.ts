import { trimSpan, type Span } from '../../text/span';

export const INSTRUCTIONS_HEADING = '# System instructions';
export const TEMPLATE_HEADING = '# Prompt template';

export interface Sections {
  readonly instructions: Span | undefined;
  /** The whole body, where that has no heading. */
  readonly template: Span | undefined;
  readonly hasHeadings: boolean;
  /** Lines of fenced code that look like a heading. */
  readonly falseHeadings: readonly Span[];
}

const HEADING_OR_FENCE = /(?:#[^\S\n]+(?=\S)| {0,3}(`{3,}|~{3,}))([^\r\n]*)/y;
const FIRST_CHARACTERS = '# `~';

/** Splits a body at its top-level headings. Of two with one name, the later counts. */
export function findSections(text: string, bodyStart: number): Sections {
  const headings: (Span & { title: string })[] = [];
  const falseHeadings: Span[] = [];
  let openFence: string | undefined;
  // Only a line feed starts a line. Hopping from one to the next is far quicker than searching with the pattern.
  for (let start = bodyStart; start < text.length; start = text.indexOf('\n', start) + 1 || text.length) {
    if (!FIRST_CHARACTERS.includes(text.charAt(start))) continue;
    HEADING_OR_FENCE.lastIndex = start;
    const match = HEADING_OR_FENCE.exec(text);
    if (!match) continue;
    const { 1: fence, 2: rest = '' } = match;
    const end = HEADING_OR_FENCE.lastIndex;
    if (fence === undefined) {
      if (openFence) falseHeadings.push({ start, end });
      else headings.push({ start, end, title: rest.trim().toLowerCase() });
    } else if (!openFence) openFence = fence.startsWith('`') && rest.includes('`') ? undefined : fence;
    else if (fence.startsWith(openFence) && rest.trim() === '') openFence = undefined;
  }

  const section = (title: string) => {
    const index = headings.findLastIndex((heading) => heading.title === title);
    const heading = headings[index];
    return heading && trimSpan(text, heading.end, headings[index + 1]?.start ?? text.length);
  };
  const hasHeadings = headings.length > 0;
  const template = hasHeadings ? section('prompt template') : trimSpan(text, bodyStart, text.length);
  return { instructions: section('system instructions'), template, hasHeadings, falseHeadings };
}

export function sectionText(text: string, { start, end }: Span): string {
  return text.slice(start, end).replaceAll('\r\n', '\n');
}

export function hasText(section: Span | undefined): section is Span {
  return section !== undefined && section.end > section.start;
}
