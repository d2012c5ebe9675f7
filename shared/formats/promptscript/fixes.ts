// The fixes that need the syntax tree. Their edits are worked out only when an editor asks for them.
import { type Fix, quote } from '../../diagnostics/fault';
import { insert } from '../../text/change';
import { lineEndOf } from '../../text/span';
import type { Script } from './summary';
import { parse } from './syntax/parser';
import { indentAt } from './syntax/spelling';
import { fieldNamed, fieldsOf, metaOf } from './syntax/tree';

/** With a default, so that no importer has to change. Only for a file that has parameters already. */
export function declareParameter(source: Script, name: string): Fix {
  return {
    title: `Declare the parameter ${quote(name)}`,
    get edits() {
      const text = source.text();
      const parameters = fieldNamed(metaOf(parse(text)), 'params');
      const last = fieldsOf(parameters?.value).at(-1);
      if (!parameters || !last) return [];
      const isOnOwnLine = text.slice(parameters.start, last.start).includes('\n');
      return [
        insert(last.end, `${isOnOwnLine ? lineEndOf(text) + indentAt(text, last.start) : ', '}${name}: string = ""`),
      ];
    },
  };
}
