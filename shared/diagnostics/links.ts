// The checks of single includes that all formats share.
import type { Link } from '../formats/format';
import type { Source } from '../workspace/source';
import { quote, type Fault, type Fix, type Severity } from './fault';

/** `include-not-found` and `include-outside`. `advise` ends the sentence `Include "x" is not found`. */
export function checkMisses<L extends Link>(
  links: readonly L[],
  severity: Severity,
  advise: (link: L) => string,
): Fault[] {
  const faults: Fault[] = [];
  for (const link of links) {
    const { miss, reference: span } = link;
    if (miss === 'not-found') {
      const message = `Include ${quote(span.written)} is not found${advise(link)}`;
      faults.push({ code: 'include-not-found', severity, message, span });
    } else if (miss === 'outside') {
      const message = `Include ${quote(span.written)} leads out of the workspace, where nothing is read. Move the file inside.`;
      faults.push({ code: 'include-outside', severity: 'error', message, span });
    }
  }
  return faults;
}

/** `include-duplicate`, on each link whose key an earlier one had. A link without a key is never a duplicate. */
export function checkDuplicates<L extends Link>(
  source: Source,
  links: readonly L[],
  keyOf: (link: L) => unknown,
): Fault[] {
  if (links.length < 2) return [];
  const firsts = new Map<unknown, L>();
  const faults: Fault[] = [];
  for (const link of links) {
    const key = keyOf(link);
    const first = firsts.get(key);
    if (key !== undefined && !first) firsts.set(key, link);
    if (!first) continue;
    faults.push({
      code: 'include-duplicate',
      severity: 'warning',
      message: `${quote(link.reference.written)} is already listed, so its text is repeated. Remove one entry.`,
      span: link.reference,
      related: [{ source, span: first.reference, message: 'First listed here' }],
    });
  }
  return faults;
}

export function removal(source: Source, link: Link, title = `Remove ${quote(link.reference.written)}`): Fix {
  return {
    title,
    get edits() {
      return source.format.authoring.remove(source, link);
    },
  };
}
