// Completion and hover for the keys of any format's frontmatter, from its description of them.
import type { Explanation, Suggestions } from '../formats/authoring';
import { lineAt, trimSpan } from '../text/span';
import type { HeaderCursor } from './cursor';
import { fieldAt, fieldsOf, type Fields } from './fields';

export function completeField(
  text: string,
  offset: number,
  cursor: HeaderCursor,
  known: Fields,
): Suggestions | undefined {
  const field = fieldAt(known, cursor.keys);
  const keys = fieldsOf(field);
  if (cursor.key && keys) {
    const { start, end, hasColon } = cursor.key;
    const around = text.slice(cursor.value.start, start) + text.slice(end, cursor.value.end);
    // Each entry of a list has its own keys, so there none is ruled out.
    const present = field?.shape?.item ? [] : siblingKeys(around, start - lineAt(text, start).start);
    const items = [...keys]
      .filter(([key]) => !present.includes(key))
      .map(([key, { about }]) => ({
        label: key,
        kind: 'key' as const,
        insert: hasColon ? key : `${key}: `,
        description: about,
      }));
    return { span: { start, end }, items };
  }
  const line = lineAt(text, offset);
  const choices = field?.shape?.choices;
  if (!choices || cursor.value.start < line.start || offset === cursor.value.start) return undefined;
  const { start, end } = trimSpan(text, cursor.value.start, line.end);
  if (!/^[\w-]*$/.test(text.slice(start, end))) return undefined;
  const span = { start: Math.min(start, offset), end: Math.max(end, offset) };
  return { span, items: choices.map((label) => ({ label, kind: 'value' })) };
}

export function explainField(text: string, { key, keys }: HeaderCursor, known: Fields): Explanation | undefined {
  const title = key?.hasColon ? text.slice(key.start, key.end) : '';
  const field = key && fieldAt(known, [...keys, title]);
  return field && { span: key, title, text: field.about };
}

function siblingKeys(yaml: string, indent: number): string[] {
  return [...yaml.matchAll(new RegExp(`^ {${indent}}([\\w-]+):`, 'gm'))].map(([, key = '']) => key);
}
