import type { Phase } from './compose';
import { Escaped, isEmpty, join, Joined, maxBytesOf, type Piece, Rope, type Text } from './rope';
import { isList, isText, Table, type Value } from './value';
import type { Work } from './work';

const SECTIONS = [
  ['knowledge', '\n\n### Knowledge\n'],
  ['restrictions', '\n\n### Restrictions\n'],
  ['standards', '\n\n### Standards\n'],
] as const;

export const INSTRUCTIONS_HEADING = '\n\n### Instructions\n';

/** Thousands of skills can share a phase, so the text of a long block is put together only once. */
const textsOfBlocks = new WeakMap<Table, Text>();
const SHORT_BLOCK_BYTES = 2048;

/**
 * A skill's own text followed by its phases. The index holds one for each composed skill, so it keeps the measures
 * of its parts, and puts the parts together again when they are wanted.
 */
export class Composed extends Rope {
  readonly maxBytes: number;
  readonly minBytes: number;
  readonly maxHoles: number;
  readonly isSolid = true;
  readonly depth: number;
  readonly isProse: boolean;

  /** `own` already holds the phases before `first`. */
  constructor(
    private readonly own: Text,
    private readonly phases: readonly Phase[],
    private readonly first: number,
  ) {
    super();
    const whole = this.assemble();
    this.maxBytes = whole.maxBytes;
    this.minBytes = whole.minBytes;
    this.maxHoles = whole.maxHoles;
    this.depth = whole.depth + 1;
    this.isProse = whole.isProse;
  }

  openUp(): readonly Text[] {
    return [this.assemble()];
  }

  render(work: Work): readonly Piece[] {
    return this.assemble().render(work);
  }

  private assemble(): Joined {
    const parts: Text[] = isEmpty(this.own) ? [] : [this.own];
    for (const [index, phase] of this.phases.slice(this.first).entries()) {
      const heading = `## Phase ${this.first + index + 1}: ${phase.name}`;
      if (parts.length > 0) parts.push('\n\n---\n\n');
      parts.push(new Joined([heading, ...sectionsOf(phase.program, phase.skill)], phase));
    }
    return new Joined(parts);
  }
}

/** What follows a phase's heading. `program` holds the blocks of the phase's file. */
export function sectionsOf(program: Table, skill: Table): Text[] {
  const parts: Text[] = [];
  for (const [name, heading] of SECTIONS) {
    const block = program.table(name);
    if (!block) continue;
    const text = textsOfBlocks.get(block) ?? textOfBlock(block);
    if (maxBytesOf(text) > SHORT_BLOCK_BYTES) textsOfBlocks.set(block, text);
    if (!isEmpty(text)) parts.push(heading, text);
  }
  const content = contentOf(skill);
  if (!isEmpty(content)) parts.push(INSTRUCTIONS_HEADING, content);
  return parts;
}

export function contentOf(skill: Table): Text {
  return asText(skill.fields.get('content') ?? '');
}

function textOfBlock({ text = '', fields }: Table): Text {
  const items = fields.get('items');
  const parts: Text[] = [];
  const addLine = (label: string, value: Value) => parts.push(parts.length > 0 ? `\n${label}` : label, asText(value));
  for (const [key, value] of fields) if (key !== 'items' || !isList(value)) addLine(`- ${key}: `, value);
  if (isList(items)) for (const item of items) addLine('- ', item);
  return join([text, new Joined(parts.slice())], '\n');
}

/** A text as it is, and anything else as compact JSON. */
export function asText(value: Value): Text {
  if (isText(value)) return value;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const parts: Text[] = [];
  writeJson(value, parts);
  return new Joined(parts.slice());
}

function writeJson(value: Value, parts: Text[]): void {
  if (isText(value)) {
    parts.push('"', new Escaped(value), '"');
  } else if (isList(value) || value instanceof Table) {
    parts.push(isList(value) ? '[' : '{');
    let separator = '';
    for (const [key, item] of isList(value) ? value.entries() : value.fields) {
      parts.push(typeof key === 'string' ? `${separator}${JSON.stringify(key)}:` : separator);
      writeJson(item, parts);
      separator = ',';
    }
    parts.push(isList(value) ? ']' : '}');
  } else {
    parts.push(JSON.stringify(value));
  }
}
