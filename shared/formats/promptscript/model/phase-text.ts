import type { Phase } from './compose';
import { Escaped, isEmpty, join, Joined, type Text } from './rope';
import { isList, isText, Table, type Value } from './value';

const SECTIONS = [
  ['knowledge', '\n\n### Knowledge\n'],
  ['restrictions', '\n\n### Restrictions\n'],
  ['standards', '\n\n### Standards\n'],
] as const;

export const INSTRUCTIONS_HEADING = '\n\n### Instructions\n';

/** Thousands of skills can share a phase, and with it the text of its blocks. */
const textsOfBlocks = new WeakMap<Table, Text>();

/** What follows a phase's heading. `program` holds the blocks of the phase's file. */
export function sectionsOf(program: Table, skill: Table): Text[] {
  const parts: Text[] = [];
  for (const [name, heading] of SECTIONS) {
    const block = program.table(name);
    if (!block) continue;
    const text = textsOfBlocks.get(block) ?? textOfBlock(block);
    textsOfBlocks.set(block, text);
    if (!isEmpty(text)) parts.push(heading, text);
  }
  const content = contentOf(skill);
  if (!isEmpty(content)) parts.push(INSTRUCTIONS_HEADING, content);
  return parts;
}

export function phaseText(phase: Phase, number: number, sections: readonly Text[]): Text {
  return new Joined([`## Phase ${number}: ${phase.name}`, ...sections], phase);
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
