import { type Span, touches } from '../../../text/span';
import type { Explanation } from '../../authoring';
import { explainVariable } from '../../variables';
import { PLACEHOLDER } from '../model/literal';
import { argumentsAt } from './complete';
import type { Cursor } from './cursor';
import { variablesOf } from './parameters';
import { fieldsAt, STATEMENTS } from './vocabulary';
import { blocksOf, usesIn } from '../syntax/tree';

const KEYWORD = /@[\w-]+/y;

export function explain(cursor: Cursor): Explanation | undefined {
  const { source, text, offset, call, keys, field } = cursor;
  if (field && touches(field.key, offset)) {
    const { start, end, text: title } = field.key;
    const about = (call ? argumentsAt(cursor) : fieldsAt(keys))?.get(title)?.about;
    return about === undefined ? undefined : { span: { start, end }, title, text: about };
  }
  return explainVariable(text, offset, PLACEHOLDER, () => variablesOf(source)) ?? explainKeyword(cursor);
}

function explainKeyword({ text, tree, offset }: Cursor): Explanation | undefined {
  const keywordOf = ({ start }: Span): Span => {
    KEYWORD.lastIndex = start;
    return { start, end: start + (KEYWORD.exec(text)?.[0].length ?? 0) };
  };
  const span = [...blocksOf(tree), ...usesIn(tree.statements)].map(keywordOf).find((span) => touches(span, offset));
  const title = span ? text.slice(span.start, span.end) : '';
  const about = STATEMENTS.get(title.slice(1))?.about;
  return span && about !== undefined ? { span, title, text: about } : undefined;
}
