import {
  COLLECTION_STYLE,
  CORE_SCHEMA,
  EVENT_ID,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  YAMLException,
  type Event,
  type MappingEvent,
  type ScalarEvent,
  type SequenceEvent,
} from 'js-yaml';
import { quote } from '../diagnostics/fault';
import { MAX_NESTING } from '../limits';
import type { Span } from '../text/span';
import type { YamlList, YamlMap, YamlNode, YamlScalar } from './yaml-node';

/** What aliases may add to a document, counting each node and each character as one. */
const MAX_ALIAS_GROWTH = 100_000;
/** The characters that may be parsed again in all, while making up for missing indentation. */
const MAX_REPARSED = 4_000_000;
const PADDING = '    ';
const KNOWN_TAG = /^!(?:!(?:str|int|float|bool|null|seq|map|timestamp|binary|set|omap|pairs))?$/;

export class YamlError extends Error {
  constructor(
    reason: string,
    readonly offset: number,
    /** Set where a bracket or quote that is never closed swallowed the lines below it. */
    readonly isUnclosed = false,
  ) {
    super(reason);
  }
}

/**
 * Parses YAML as js-yaml 4 does, which the formats' own tools use, into nodes whose spans are shifted by `base`.
 * Nothing for an empty document. Throws `YamlError`.
 */
export function readYaml(yaml: string, base = 0): YamlNode | undefined {
  const paddedAt: number[] = [];
  const place = (offset: number) => {
    if (paddedAt.length === 0) return base + offset;
    let inserted = 0;
    while (inserted < paddedAt.length && (paddedAt[inserted] ?? 0) + inserted * PADDING.length < offset) inserted++;
    return base + Math.max(offset - inserted * PADDING.length, paddedAt[inserted - 1] ?? 0);
  };
  for (let input = yaml; ;) {
    try {
      return new TreeBuilder(input, parseEvents(input, PARSER_OPTIONS), place).document();
    } catch (error) {
      if (!(error instanceof YAMLException)) throw error;
      const position = Math.min(error.mark?.position ?? 0, input.length);
      const lineStart = input.lastIndexOf('\n', position - 1) + 1;
      // js-yaml 5 refuses a `]`, or the rest of a quoted text, at the key's own indentation; version 4 lets it pass.
      if (error.reason === 'deficient indentation' && (paddedAt.length + 1) * input.length < MAX_REPARSED) {
        paddedAt.push(place(lineStart) - base);
        input = input.slice(0, lineStart) + PADDING + input.slice(lineStart);
      } else if (/^unexpected end of|^missed comma/.test(error.reason)) {
        const opened = paddedAt[0] ?? place(position) - base;
        throw new YamlError(error.reason, base + Math.max(yaml.slice(0, opened).trimEnd().length - 1, 0), true);
      } else throw new YamlError(error.reason, place(position));
    }
  }
}

const PARSER_OPTIONS = { maxDepth: MAX_NESTING };

class TreeBuilder {
  private next = 0;
  /** Where the last node ended, in the input: an empty value has no place of its own. */
  private reached = 0;
  private weight = 0;
  private growth = 0;
  private anchors: Map<string, { node: YamlNode; weight: number }> | undefined;

  constructor(
    private readonly input: string,
    private readonly events: Event[],
    private readonly place: (offset: number) => number,
  ) {}

  document(): YamlNode | undefined {
    if (this.events[this.next++]?.type !== EVENT_ID.DOCUMENT) return undefined;
    const root = this.node(false);
    if (this.next + 1 < this.events.length)
      throw new YamlError('it holds more than one document', this.place(this.reached));
    return root?.kind === 'scalar' && root.value === null ? undefined : root;
  }

  /** Nothing at the end of a collection. */
  private node(isBlockItem: boolean): YamlNode | undefined {
    const event = this.events[this.next++];
    if (!event || event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) return undefined;
    if (event.type === EVENT_ID.ALIAS) return this.alias(event.anchorStart, event.anchorEnd);
    const tag = event.tagStart < 0 ? undefined : this.input.slice(event.tagStart, event.tagEnd);
    if (tag && !KNOWN_TAG.test(tag)) throw new YamlError(`${quote(tag)} is an unknown tag`, this.place(event.tagStart));

    const weightBefore = this.weight++;
    let node: YamlNode;
    if (event.type === EVENT_ID.SCALAR) node = this.scalar(event, tag, isBlockItem);
    else node = event.type === EVENT_ID.SEQUENCE ? this.list(event) : this.map(event);
    if (event.anchorStart >= 0) {
      const name = this.input.slice(event.anchorStart, event.anchorEnd);
      (this.anchors ??= new Map()).set(name, { node, weight: this.weight - weightBefore });
    }
    return node;
  }

  private scalar(event: ScalarEvent, tag: string | undefined, isBlockItem: boolean): YamlScalar {
    const text = getScalarValue(this.input, event);
    const isPlain = event.style === SCALAR_STYLE.PLAIN;
    const value = (tag ? tag === '!' || tag === '!!str' : !isPlain) ? text : valueOfPlain(text);
    const mark =
      event.style === SCALAR_STYLE.DOUBLE_QUOTED ? '"' : event.style === SCALAR_STYLE.SINGLE_QUOTED ? "'" : '';
    this.weight += text.length;
    const span = event.valueStart < 0 ? this.emptySpan(isBlockItem) : { start: event.valueStart, end: event.valueEnd };
    this.reached = span.end;
    const start = this.place(span.start);
    const end = this.place(span.end);
    return { kind: 'scalar', start, end, text, value, quote: mark, isBlock: !isPlain && !mark };
  }

  private emptySpan(isBlockItem: boolean): Span {
    const dash = isBlockItem ? this.input.indexOf('-', this.reached) : -1;
    return dash < 0 ? { start: this.reached, end: this.reached } : { start: dash, end: dash + 1 };
  }

  private list({ start, style }: SequenceEvent): YamlList {
    const isFlow = style === COLLECTION_STYLE.FLOW;
    const items: YamlNode[] = [];
    this.reached = start;
    for (let item; (item = this.node(!isFlow));) items.push(item);
    return { kind: 'list', start: this.place(start), end: this.endOf(isFlow && ']'), isFlow, items };
  }

  private map({ start, style }: MappingEvent): YamlMap {
    const isFlow = style === COLLECTION_STYLE.FLOW;
    const fields: YamlMap['fields'] = new Map();
    let merged: YamlNode[] | undefined;
    this.reached = start;
    for (let key, value; (key = this.node(false)) && (value = this.node(false));) {
      // A list or mapping as a key is legal, and names no field.
      if (key.kind !== 'scalar') continue;
      if (key.text === '<<' && !key.quote) merged = value.kind === 'list' ? value.items : [value];
      else if (fields.has(key.text)) throw new YamlError(`the key ${quote(key.text)} is repeated`, key.start);
      else fields.set(key.text, { key, value });
    }
    for (const other of merged ?? []) {
      if (other.kind !== 'map') throw new YamlError('only mappings can be merged', other.start);
      for (const [name, field] of other.fields) if (!fields.has(name)) fields.set(name, field);
    }
    return { kind: 'map', start: this.place(start), end: this.endOf(isFlow && '}'), isFlow, fields };
  }

  private endOf(bracket: string | false): number {
    if (bracket) this.reached = this.input.indexOf(bracket, this.reached) + 1 || this.reached;
    return this.place(this.reached);
  }

  private alias(start: number, end: number): YamlNode {
    const name = this.input.slice(start, end);
    const anchor = this.anchors?.get(name);
    const span = { start: this.place(start - 1), end: this.place((this.reached = end)) };
    if (!anchor) throw new YamlError(`the alias ${quote(name)} has no anchor above it`, span.start);
    this.weight += anchor.weight;
    if ((this.growth += anchor.weight) > MAX_ALIAS_GROWTH)
      throw new YamlError('its aliases multiply it too far', span.start);
    return anchor.node.kind === 'scalar' ? { ...anchor.node, ...span, quote: '', isBlock: false } : anchor.node;
  }
}

// What js-yaml 4 reads beyond the core schema.
const OLDER_NUMBER = /^[-+]?(?:0b[01_]*[01]|\d[\d_]*\d(?:\.[\d_]*\d)?)$/;
const TIMESTAMP =
  /^\d{4}-\d\d-\d\d$|^\d{4}-\d\d?-\d\d?(?:[Tt]|[ \t]+)\d\d?:\d\d:\d\d(?:\.\d*)?(?:[ \t]*(?:Z|[-+]\d\d?(?::\d\d)?))?$/;

/** What an unquoted text means. */
export function valueOfPlain(text: string): YamlScalar['value'] {
  const value = CORE_SCHEMA.resolveImplicitScalarTag(text).value as YamlScalar['value'];
  if (typeof value !== 'string' || text.charCodeAt(0) > 0x39) return value;
  if (TIMESTAMP.test(text)) return new Date(text);
  return OLDER_NUMBER.test(text) ? Number(text.replace(/^[-+]|_/g, '')) * (text.startsWith('-') ? -1 : 1) : text;
}
