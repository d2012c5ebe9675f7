// Files are keyed by their path; one without an extension gets `.prs`. The file `top` is the one that is resolved.
import { openMemory } from '../support/memory.mjs';

export const RULE = '\n\n---\n\n';
export const IN_SOURCE_ORDER = '@meta { syntax: "1.5.0" }\n';

export function open(files) {
  const pathOf = (name) => (/\.\w+$/.test(name) ? name : `${name}.prs`);
  return openMemory(Object.fromEntries(Object.entries(files).map(([name, text]) => [pathOf(name), text])));
}

/** A file of one skill, whose content is its name in capitals. `more` follows the skill within `@skills`. */
export function skill(name, more = '', fields = '') {
  return `@skills { ${name}: { content: "${name.toUpperCase()}" ${fields} } ${more} }\n`;
}

export const withParameters = (declarations) => `@meta { params: { ${declarations} } }\n`;

export const phase = (number, name, instructions) => `## Phase ${number}: ${name}\n\n### Instructions\n${instructions}`;

/** Fails the test where `top` is refused. */
export function resolved(files, options) {
  const workspace = open(files);
  const resolution = workspace.resolve('top.prs', options);
  if (resolution.refused) throw new Error(resolution.reason ?? workspace.marks().join('\n'));
  return resolution;
}

export const marks = (files) => open(files).marks();
