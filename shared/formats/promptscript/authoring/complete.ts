import type { Fields } from '../../../frontmatter/fields';
import { bestMatches } from '../../../text/matching';
import { folderOf, isWithin } from '../../../text/paths';
import { lineAt, type Span, touches } from '../../../text/span';
import type { Suggestion, Suggestions } from '../../authoring';
import { completePath } from '../../targets';
import { completeVariable } from '../../variables';
import { FILTERS } from '../arguments';
import { isRelative, placeOf, projectOf, registryFolder } from '../link';
import type { Table } from '../model/value';
import { aliasesOf } from '../summarise';
import { canonicalBlock } from '../summary';
import { isToken } from '../syntax/lexer';
import { encodeString } from '../syntax/strings';
import { type Cursor, linkOf } from './cursor';
import { declarationOf, parametersAt, variablesOf } from './parameters';
import { spellFileName } from './paths';
import { fieldsAt, STATEMENTS } from './vocabulary';

const WORD = /[\w-]/;
const PATH = /[\w@./-]/;
const TYPES = ['string', 'number', 'boolean', 'enum'];

export function complete(cursor: Cursor): Suggestions | undefined {
  const { source, text, offset, quoted, call, field } = cursor;
  const variables = completeVariable(text, offset, false, () => variablesOf(source));
  if (variables) return variables;
  if (field && offset > field.key.end) return completeValue(cursor);
  if (quoted) return undefined;
  if (call) return completeKey(cursor, argumentsAt(cursor));

  const path = runAround(cursor, PATH);
  const lead = text.slice(lineAt(text, offset).start, path.start).trimEnd();
  if (lead.endsWith('@use') || lead.endsWith('@inherit')) return completeTarget(cursor, path);
  if (lead.endsWith('@extend') || lead.endsWith('@override')) return completeAmended(cursor, path);
  if (text[path.start] === '@' && path.start < offset) return completeStatement(cursor, path);
  const known = fieldsAt(cursor.keys);
  return known && (field || /(^|[{,])$/.test(lead)) ? completeKey(cursor, known) : undefined;
}

function runAround({ text, offset }: Cursor, character: RegExp): Span {
  let [start, end] = [offset, offset];
  while (character.test(text.charAt(start - 1))) start--;
  while (character.test(text.charAt(end))) end++;
  return { start, end };
}

function completeStatement({ keys }: Cursor, span: Span): Suggestions | undefined {
  const isTop = keys.length === 0;
  if (!isTop && (keys[0] !== 'skills' || keys.length > 2)) return undefined;
  const items = [...STATEMENTS]
    .filter(([name]) => isTop || name === 'use')
    .map(([name, { about }]): Suggestion => ({ label: `@${name}`, kind: 'key', description: about }));
  return { span, items };
}

function completeTarget({ source, text, offset, keys }: Cursor, span: Span): Suggestions {
  const project = projectOf(source);
  const registry = registryFolder(project);
  // A target with parameters may well be used again, with other arguments.
  const listed = source.links.flatMap(({ reference, target }) => {
    const isInSameList = (reference.kind === 'phase') === keys.length > 0 && reference.skill === keys[1];
    return isInSameList && target?.summary.parameters.size === 0 && !touches(reference, offset) ? target.path : [];
  });
  const offer = (typed: string, base: string | undefined) => {
    if (base === undefined) return [];
    const dress = (path: string) => (/^(@|\.\.?\/)/.test(path) ? path : `./${path}`);
    const { items } = completePath(source, span, typed, {
      base,
      spellName: spellFileName,
      listed: new Set(listed),
      dress,
    });
    return items.filter(({ kind, insert: path = '' }) => {
      if (!isToken(kind === 'folder' ? `${path}x` : path, 'path') || isRelative(path) === typed.startsWith('@'))
        return false;
      const place = placeOf(path, source.path, project);
      return place !== undefined && (!isRelative(path) || isWithin(project.root, place));
    });
  };
  const typed = text.slice(span.start, offset);
  const items = offer(typed, typed.startsWith('@') ? registry : folderOf(source.path));
  return { span, items: typed === '' ? [...items, ...offer('@', registry)] : items, isIncomplete: true };
}

/** The next name in the dotted target of `@extend` or `@override`. */
function completeAmended(cursor: Cursor, target: Span): Suggestions {
  const span = runAround(cursor, WORD);
  const keys = cursor.text.slice(target.start, span.start).split('.').slice(0, -1);
  if (aliasesOf(cursor.tree)?.has(keys[0] ?? '')) keys.shift();
  const table = keys.reduce<Table | undefined>(
    (at, key, index) => at?.table(index === 0 ? canonicalBlock(key) : key),
    cursor.source.facts.program,
  );
  const typed = cursor.text.slice(span.start, cursor.offset);
  const { matches, isIncomplete } = bestMatches(
    typed,
    () => table?.fields.keys() ?? [],
    (key) => isToken(key, 'word'),
  );
  return { span, items: matches.map((label) => ({ label, kind: 'value' })), isIncomplete };
}

/** The parameters, those that are required first, and then the filters. */
export function argumentsAt(cursor: Cursor): Fields {
  const parameters = [...parametersAt(cursor)]
    .sort(([, a], [, b]) => Number(b.isRequired) - Number(a.isRequired))
    .map(([name, parameter]) => [name, declarationOf(name, parameter)] as const);
  const filters = cursor.call?.kind === 'use' ? [...FILTERS].filter(([name]) => !parametersAt(cursor).has(name)) : [];
  return new Map([...parameters, ...filters].map(([name, about]) => [name, { about }]));
}

function completeKey(cursor: Cursor, known: Fields): Suggestions {
  const span = runAround(cursor, WORD);
  const taken = new Set(cursor.fields.filter((field) => field !== cursor.field).map(({ key }) => key.text));
  const colon = /[:?!]/.test(cursor.text.charAt(span.end)) ? '' : ': ';
  const items = [...known]
    .filter(([name]) => !taken.has(name))
    .map(([label, { about }]): Suggestion => ({ label, kind: 'key', insert: label + colon, description: about }));
  return { span, items };
}

function completeValue(cursor: Cursor): Suggestions | undefined {
  const { text, offset, quoted, field } = cursor;
  const choices = choicesAt(cursor);
  const isPastValue = field?.value && offset > field.value.end;
  if (choices.length === 0 || isPastValue) return undefined;
  let span = quoted ?? runAround(cursor, WORD);
  // A string without its closing quote runs on over the rest of the line.
  if (quoted && (quoted.end - quoted.start === 1 || text[quoted.end - 1] !== text[quoted.start])) {
    span = { start: quoted.start, end: runAround(cursor, WORD).end };
  }
  if (/[\r\n]/.test(text.slice(span.start, span.end)) || /["']/.test(text.charAt(span.start - 1))) return undefined;
  return { span, items: choices.map((label) => ({ label, kind: 'value' })) };
}

/** As they are written. */
function choicesAt(cursor: Cursor): readonly string[] {
  const { source, keys, call, field } = cursor;
  const key = field?.key.text ?? '';
  if (!call) return keys.join('.') === 'meta.params' ? TYPES : (fieldsAt(keys)?.get(key)?.shape?.choices ?? []);
  const parameter = parametersAt(cursor).get(key);
  if (parameter) return parameter.type === 'boolean' ? ['true', 'false'] : parameter.options.map(encodeString);
  if (!FILTERS.has(key) || field?.value?.kind !== 'list') return [];
  const program = linkOf(source, call)?.target?.facts.program;
  const filtered = key === 'only' || key === 'exclude' ? program : program?.table('skills');
  return Array.from(filtered?.fields.keys() ?? [], encodeString);
}
