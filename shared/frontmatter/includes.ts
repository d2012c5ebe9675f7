import { quote, type Fault } from '../diagnostics/fault';
import type { Reference } from '../formats/format';
import { replace } from '../text/change';
import { flowList, withQuotes } from './edits';
import { markOf, spanOf } from './fields';
import { isString, type YamlField, type YamlNode } from './yaml-node';

export interface ListedReference extends Reference {
  /** Only a string names anything. */
  readonly isString: boolean;
}

/** Reads an `includes` that has to be a list of strings. `noun` is what its entries are: "slug" or "path". */
export function readIncludes(head: string, field: YamlField, noun: string, faults: Fault[]): ListedReference[] {
  const { value } = field;
  if (value.kind !== 'list') {
    const entries = isString(value)
      ? value.text
          .split(noun === 'slug' && !value.text.includes(',') ? ' ' : ',')
          .map((entry) => entry.trim())
          .filter(Boolean)
      : undefined;
    const isOneLine = !head.slice(value.start, value.end).includes('\n');
    const edits = entries && isOneLine && [replace(withQuotes(value), flowList(entries))];
    faults.push({
      ...invalid(`"includes" must be a list of ${noun}s, so nothing is included. Write it as [a, b].`),
      span: markOf(field),
      fixes: edits ? [{ title: 'Turn into a list', edits }] : undefined,
    });
    return [];
  }
  return value.items.map((item) => {
    if (!isString(item)) faults.push(notAString(item, noun));
    const written =
      item.kind === 'scalar'
        ? String(item.value instanceof Date ? item.text : item.value)
        : head.slice(item.start, item.end);
    return { start: item.start, end: item.end, written, isString: isString(item) };
  });
}

function notAString(item: YamlNode, noun: string): Fault {
  const span = spanOf(item);
  if (item.kind !== 'scalar' || item.text === '')
    return { ...invalid(`This entry is not a ${noun}. Write one, or remove it.`), span };
  return {
    ...invalid(`YAML does not read ${item.text} as a string, so it names nothing. Write ${quote(item.text)}.`),
    span,
    fixes: [{ title: `Quote the ${noun}`, edits: [replace(span, JSON.stringify(item.text))] }],
  };
}

function invalid(message: string) {
  return { code: 'include-invalid', severity: 'error', message } as const;
}
