import { readFileSync } from 'node:fs';

/** The code blocks of one language on a page of the manual, so that tests run what readers copy. */
export function examplesIn(page, language) {
  const text = readFileSync(new URL(`../../docs/${page}`, import.meta.url), 'utf8');
  return Array.from(text.matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\`$`, 'gm')), ([, code]) => code);
}
