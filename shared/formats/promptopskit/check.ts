import { checkCycles } from '../../diagnostics/cycles';
import { checkDiamonds, type DiamondRules } from '../../diagnostics/diamonds';
import { gathered, quote, type Fault } from '../../diagnostics/fault';
import { checkDuplicates, checkMisses } from '../../diagnostics/links';
import { SEPARATOR_LENGTH } from '../../resolve/segment';
import { isTooLarge, tooLargeFault } from '../../resolve/too-large';
import { insert } from '../../text/change';
import { FILE_START, lineAt, lineEndOf } from '../../text/span';
import type { Source } from '../../workspace/source';
import { pathNamedBy, providerOf } from './link';
import { hasText, INSTRUCTIONS_HEADING, TEMPLATE_HEADING } from './sections';
import type { Inclusion, PromptLink, PromptSource } from './summary';

const FAILS: Inclusion = { fails: true, characters: 0, steps: 0 };

const nameOf = ({ file }: Source) => file.name;

const DIAMOND_RULES: DiamondRules = {
  linksOf: (source) => source.links,
  maxDepth: Infinity,
  sizeOf: (source: PromptSource) => source.facts.characters,
  nameOf,
};

export function derive(source: PromptSource): Inclusion {
  if (!source.isReadable || source.summary.isBroken) return FAILS;
  let characters = source.summary.size;
  let steps = 0;
  for (const { target } of source.links) {
    if (!target || source.sharesCycleWith(target) || cannotBeIncluded(target)) return FAILS;
    const below = target.facts;
    characters += below.characters + (characters > 0 && below.characters > 0 ? SEPARATOR_LENGTH : 0);
    steps += below.steps + 1;
  }
  return { fails: false, characters, steps };
}

export function cannotBeIncluded(target: PromptSource): boolean {
  return target.facts.fails || isBareDefaults(target);
}

/** Whatever is included is read as a prompt, and so needs an id. */
function isBareDefaults({ summary }: PromptSource): boolean {
  return summary.role === 'defaults' && !summary.nameSpan;
}

export function check(source: PromptSource): Fault[] {
  const { links, summary } = source;
  const faults = gathered(
    checkVariables(source),
    summary.role === 'defaults' ? checkErasure(source) : checkSections(source),
  );
  if (links.length === 0) return faults;
  return gathered(
    faults,
    checkMisses(links, 'error', (link) => adviseOnMiss(source, link)),
    checkCycles(source, nameOf),
    checkDuplicates(source, links, ({ reference, target }) =>
      reference.isString ? (target ?? pathNamedBy(source, reference.written)) : undefined,
    ),
    links.map(checkTarget).filter((fault) => fault !== undefined),
    checkDiamonds(source, DIAMOND_RULES),
    // Only the lowest file that is too large holds the fault.
    isTooLarge(source.facts) && !links.some(({ target }) => target && isTooLarge(target.facts))
      ? [tooLargeFault(summary)]
      : [],
  );
}

function adviseOnMiss(source: PromptSource, { reference, expected }: PromptLink): string {
  if (reference.written.includes('\\')) return '. Separate folders with "/", which works on every system.';
  if (expected !== undefined) return '. Correct the path, which starts from this file, or create the prompt.';
  const entry = source.index.tree.find(pathNamedBy(source, reference.written));
  if (entry?.kind === 'blocked') return `: ${entry.cause}. Repair the link.`;
  return entry ? ': it is a folder. Name a file in it.' : '. Write the whole file name, with ".md".';
}

function checkTarget({ target, reference: span }: PromptLink): Fault | undefined {
  if (target && isBareDefaults(target)) {
    const message = `${quote(span.written)} has no "id", so it cannot be included. Its folder inherits it anyway.`;
    return { code: 'field-missing', severity: 'error', message, span };
  }
  if (!target || target.facts.fails || target.facts.characters > 0) return undefined;
  const message = `${quote(span.written)} adds nothing: only text under "${INSTRUCTIONS_HEADING}" is included. Add that heading to it, or remove this entry.`;
  return { code: 'include-empty', severity: 'warning', message, span };
}

function checkVariables(source: PromptSource): Fault[] {
  const { placeholders } = source.summary;
  const declarer = placeholders.length > 0 ? providerOf(source, ({ inputs }) => inputs) : undefined;
  if (!declarer) return [];
  const declared = new Set(declarer.summary.inputs);
  const place = declarer === source ? 'context.inputs' : `context.inputs in ${declarer.label}`;
  return placeholders
    .filter(({ name }) => !declared.has(name))
    .map((span) => ({
      code: 'variable-undefined',
      severity: 'warning',
      message: `${quote(span.name)} is not declared. Add it to ${place}, or correct the name.`,
      span,
    }));
}

function checkSections(source: PromptSource): Fault[] {
  const { template, isBroken, nameSpan } = source.summary;
  if (hasText(template) || isBroken) return [];
  if (hasText(providerOf(source, ({ instructions }) => instructions)?.summary.instructions)) return [];
  const message = `This prompt has no text. Write some under "${INSTRUCTIONS_HEADING}" or "${TEMPLATE_HEADING}".`;
  return [{ code: 'field-missing', severity: 'error', message, span: nameSpan ?? FILE_START }];
}

function checkErasure(defaults: PromptSource): Fault[] {
  const above = providerOf(defaults, ({ instructions }) => instructions);
  const lost = above?.summary.instructions;
  if (!above || above === defaults || !hasText(lost) || defaults.summary.isBroken) return [];
  const copy = {
    title: `Copy the instructions from ${above.label}`,
    get edits() {
      const text = defaults.text();
      const lines = ['', '', INSTRUCTIONS_HEADING, '', ...above.text().slice(lost.start, lost.end).split(/\r?\n/)];
      return [insert(text.trimEnd().length, lines.join(lineEndOf(text)))];
    },
  };
  return [
    {
      code: 'runtime-differs',
      severity: 'warning',
      message: `This file has no system instructions, so PromptOpsKit drops those of ${above.label} from the prompts below it. Repeat them here.`,
      span: lineAt(defaults.summary.head, 0),
      related: [{ source: above, span: lost, message: 'The instructions that are dropped' }],
      fixes: [copy],
    },
  ];
}
