import { quote, type Fault } from '../diagnostics/fault';
import { setField, spellScalar } from './edits';
import { spanOf } from './fields';
import type { Frontmatter } from './frontmatter';

/** `field-missing`, with a fix that adds the suggested value. */
export function missingField(text: string, frontmatter: Frontmatter, key: string, suggested: string): Fault {
  const empty = frontmatter.fields.fields.get(key)?.key;
  return {
    code: 'field-missing',
    severity: 'error',
    message: `The required field ${quote(key)} is ${empty ? 'empty. Give it a value' : 'missing. Add it to the frontmatter'}.`,
    span: empty ? spanOf(empty) : frontmatter.opener,
    fixes: [{ title: `Add ${quote(key)}`, edits: [setField(text, frontmatter, key, spellScalar(suggested))] }],
  };
}
