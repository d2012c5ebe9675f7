import { faultsOfAll } from '../../diagnostics/faults-of';
import { readFrontmatter } from '../../frontmatter/frontmatter';
import { toJson, valueAt, type YamlMap } from '../../frontmatter/yaml-node';
import { reachedFrom } from '../../graph/reach';
import { fill } from '../../resolve/placeholders';
import { BLANK_LINE, generated, textOf, type Segment } from '../../resolve/segment';
import { isTooLarge, OutputTooLarge } from '../../resolve/too-large';
import type { Composition, Refusal, ResolveOptions, Variable } from '../format';
import { cannotBeIncluded } from './check';
import { inputsOf, METADATA_FIELDS } from './fields';
import { blockedDefaults, providerOf } from './link';
import { hasText, INSTRUCTIONS_HEADING, sectionText, TEMPLATE_HEADING } from './sections';
import { PLACEHOLDER, type PromptLink, type PromptSource } from './summary';

export function resolve(top: PromptSource, { variables }: ResolveOptions): Composition | Refusal {
  const links = effectiveLinks(top);
  const targets = links.flatMap(({ target }) => target ?? []);
  const included = reachedFrom(targets);
  const lister = providerOf(top, ({ listsIncludes }) => listsIncludes);
  const layers = [top, ...top.contexts];
  // A list that a nearer one replaces has no say in this prompt.
  const faults = faultsOfAll(new Set([...layers, ...included])).filter(
    ({ source, span }) =>
      !top.contexts.some((defaults) => defaults === source && defaults !== lister) ||
      !source.links.some(({ reference, miss }) => reference === span && miss !== 'invalid'),
  );
  const blocked = blockedDefaults(top);
  if (blocked)
    return { refused: true, faults, reason: `${top.index.tree.label(blocked.path)} is not read: ${blocked.cause}.` };
  const isBroken = layers.some(({ isReadable, summary }) => !isReadable || summary.isBroken);
  if (isBroken || targets.length < links.length || targets.some(cannotBeIncluded))
    return { refused: true, faults, reason: firstCycle(top, links) };

  const sum = (key: 'characters' | 'steps') => targets.reduce((total, { facts }) => total + facts[key], 0);
  if (isTooLarge({ characters: sum('characters'), steps: sum('steps') })) throw new OutputTooLarge();

  const render = (segments: Segment[]) =>
    variables ? fill(segments, PLACEHOLDER, (name) => (name === undefined ? '{{' : variables.get(name))) : segments;
  const speaker = providerOf(top, ({ instructions }) => instructions) ?? top;
  const segments = render(instructionsOf(speaker, links));
  const template = render(templateOf(top));
  const sections = [
    ...(segments.length > 0 ? [[generated(`${INSTRUCTIONS_HEADING}\n\n`)].concat(segments)] : []),
    ...(template.length > 0 ? [[generated(`${TEMPLATE_HEADING}\n\n`)].concat(template)] : []),
  ];
  return {
    refused: false,
    faults,
    segments,
    whole: sections.flatMap((section, index) => (index > 0 ? [BLANK_LINE].concat(section) : section)),
    properties: { ...settingsOf(layers.map(headerOf)), promptTemplate: top.summary.template && textOf(template) },
    variables: variablesOf(top, [top, speaker, ...included]),
  };
}

/** A prompt's own includes, or else the inherited ones that do not lead back to it. */
export function effectiveLinks(top: PromptSource): readonly PromptLink[] {
  const lister = providerOf(top, ({ listsIncludes }) => listsIncludes);
  if (!lister || lister === top) return top.links;
  return lister.links.filter(({ target }) => !target || !reachedFrom([target]).has(top));
}

export function headerOf({ summary }: PromptSource): YamlMap {
  return readFrontmatter(summary.head, 'strict').fields;
}

export function declaredInputs(source: PromptSource): Variable[] {
  const declarer = providerOf(source, ({ inputs }) => inputs);
  return (declarer && inputsOf(headerOf(declarer))) ?? [];
}

/** Walks with its own stack: there is no depth limit, so a chain can be longer than the call stack. */
function instructionsOf(speaker: PromptSource, links: readonly PromptLink[]): Segment[] {
  const segments: Segment[] = [];
  const texts = new Map<PromptSource, string>();
  const path = [{ source: speaker, links, next: 0, via: undefined as PromptLink | undefined }];
  for (let visit; (visit = path.at(-1));) {
    const { source, via } = visit;
    const link = visit.links[visit.next++];
    if (link?.target) {
      path.push({ source: link.target, links: link.target.links, next: 0, via: via ?? link });
      continue;
    }
    path.pop();
    const span = source.summary.instructions;
    if (!hasText(span)) continue;
    const text = texts.get(source) ?? sectionText(source.text(), span);
    texts.set(source, text);
    if (segments.length > 0) segments.push(BLANK_LINE);
    segments.push({ text, kind: 'source', origin: { source, ...span }, via });
  }
  return segments;
}

function templateOf(source: PromptSource): Segment[] {
  const { template: span, hasHeadings } = source.summary;
  if (!hasText(span)) return [];
  // The tool splits a body into lines only where it finds a heading, so without one the line ends stay.
  const text = hasHeadings ? sectionText(source.text(), span) : source.text().slice(span.start, span.end);
  return [{ text, kind: 'source', origin: { source, ...span } }];
}

/** `headers` are nearest first. */
function settingsOf(headers: readonly YamlMap[]): Record<string, unknown> {
  const nearest = (maps: readonly ReturnType<typeof valueAt>[], keys: Iterable<string>) =>
    Object.fromEntries(
      [...keys].flatMap((key) => {
        const value = maps.map((map) => valueAt(map, key)).find((found) => found !== undefined);
        return value ? [[key, toJson(value)] as const] : [];
      }),
    );
  const metadata = headers.flatMap((header) => valueAt(header, 'metadata') ?? []);
  return {
    ...nearest(headers.slice(0, 1), ['id', 'description']),
    ...nearest(headers, ['provider', 'model']),
    metadata: metadata.length > 0 ? nearest(metadata, METADATA_FIELDS.keys()) : undefined,
  };
}

/** The declared inputs, then any other that a placeholder in the result names. */
function variablesOf(top: PromptSource, sources: readonly PromptSource[]): Variable[] {
  const variables = new Map(declaredInputs(top).map((variable) => [variable.name, variable]));
  for (const source of sources) {
    const { placeholders, instructions } = source.summary;
    for (const { name, start } of placeholders) {
      const isTaken = source === top || (instructions && instructions.start <= start && start < instructions.end);
      if (isTaken && !variables.has(name)) variables.set(name, { name });
    }
  }
  return [...variables.values()];
}

/** The tool's own words for the first cycle that it would meet. */
function firstCycle(top: PromptSource, links: readonly PromptLink[]): string | undefined {
  const isOnPath = new Map([[top, true]]);
  const path = [{ source: top, links, next: 0 }];
  for (let visit; (visit = path.at(-1));) {
    const link = visit.links[visit.next++];
    const target = link?.target;
    if (!link) {
      isOnPath.set(visit.source, false);
      path.pop();
    } else if (target && isOnPath.get(target)) {
      return `Circular include detected: ${target.label} (included from ${visit.source.label})`;
    } else if (target && !isOnPath.has(target)) {
      isOnPath.set(target, true);
      path.push({ source: target, links: target.links, next: 0 });
    }
  }
  return undefined;
}
