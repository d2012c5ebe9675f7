import { checkCycles } from '../../diagnostics/cycles';
import { checkDiamonds, type DiamondRules } from '../../diagnostics/diamonds';
import { gathered, quote, type Fault } from '../../diagnostics/fault';
import { checkDuplicates, checkMisses } from '../../diagnostics/links';
import { SEPARATOR_LENGTH } from '../../resolve/segment';
import { isTooLarge, tooLargeFault } from '../../resolve/too-large';
import { FILE_START } from '../../text/span';
import type { Source } from '../../workspace/source';
import type { Dialect, SlugLink, SlugSource } from './dialect';
import { cutThrough, extentOf, MAX_DEPTH } from './extent';
import { projectFolder } from './link';

const nameOf = (source: Source) => source.summary.name;

function expansionOf(source: SlugSource, depth: number) {
  const { characters, steps } = extentOf(source, depth);
  return { characters: Math.max(0, characters - SEPARATOR_LENGTH), steps };
}

const DIAMOND_RULES: DiamondRules = {
  linksOf: (source) => source.links,
  maxDepth: MAX_DEPTH + 1,
  sizeOf: (source: SlugSource, depth) =>
    depth > MAX_DEPTH ? source.summary.size : expansionOf(source, depth).characters,
  nameOf,
};

export function expandsTooFar(source: SlugSource): boolean {
  return isTooLarge(expansionOf(source, 0));
}

export function check(dialect: Dialect, source: SlugSource): Fault[] {
  const { links, contexts } = source;
  const faults = contexts.map((rival) => duplicateSlug(source, rival));
  if (links.length === 0) return faults;
  return gathered(
    faults,
    checkMisses(links, 'warning', (link) => adviseOnMiss(dialect, source, link)),
    checkCycles(source, nameOf),
    checkDuplicates(source, links, ({ reference }) => (reference.isString ? reference.written : undefined)),
    checkDepth(source),
    checkDiamonds(source, DIAMOND_RULES),
    checkSize(source),
    dialect.checkPlace?.(source) ?? [],
  );
}

function duplicateSlug(source: SlugSource, rival: SlugSource): Fault {
  return {
    code: 'slug-duplicate',
    severity: 'error',
    message: `${rival.label} also has the slug ${quote(nameOf(source))}, and includes get only one of the two. Rename or remove one.`,
    span: source.summary.nameSpan ?? FILE_START,
    related: [{ source: rival, span: rival.summary.nameSpan ?? FILE_START, message: 'The other skill' }],
  };
}

function adviseOnMiss(dialect: Dialect, source: SlugSource, { reference }: SlugLink): string {
  if (!projectFolder(dialect, source)) return ". Open the folder above this skill's, so that its siblings can be read.";
  let other: Source | undefined;
  for (const namesake of source.index.catalog.namedFor(source, reference.written)) {
    if (namesake.format === source.format && (!other || namesake.path < other.path)) other = namesake;
  }
  if (!other) return ', so its text is left out. Correct the slug, or create the skill.';
  const project = source.index.tree.label(other.format.projectOf(other));
  return ` in this project. ${project} has it, but includes never cross projects. Copy the skill here.`;
}

function checkDepth(source: SlugSource): Fault[] {
  if (!source.cycle && !extentOf(source, 0).cut) return [];
  return source.links.flatMap((link): Fault | [] => {
    const chain = cutThrough(source, link)?.map(nameOf);
    if (!chain) return [];
    const message = `Includes nest more than ${MAX_DEPTH} deep: ${chain.join(' -> ')}. The last skill's own includes are dropped; shorten the chain.`;
    return { code: 'include-depth', severity: 'warning', message, span: link.reference };
  });
}

/** Only the lowest skill that is too large holds the fault. */
function checkSize(source: SlugSource): Fault[] {
  if (!expandsTooFar(source)) return [];
  const isInherited = source.links.some(
    ({ target }) => target && !source.sharesCycleWith(target) && expandsTooFar(target),
  );
  return isInherited ? [] : [tooLargeFault(source.summary)];
}
