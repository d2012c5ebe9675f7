import { resolveEach } from '../resolve/resolve';
import type { TokenCounter } from '../resolve/tokens';
import { FILE_START } from '../text/span';
import type { Source } from '../workspace/source';
import { quote, type PlacedFault } from './fault';

/** Reports each skill of a file whose resolved text is past the budget in `skillweave.json`. */
export function checkBudget(source: Source, counter: TokenCounter): PlacedFault[] {
  const budget = source.config.tokenBudget ?? Infinity;
  if (source.summary.role !== 'skill') return [];
  return resolveEach(source).flatMap((resolution) => {
    if (resolution.refused) return [];
    const segments = resolution.whole ?? resolution.segments;
    // No token is shorter than a byte, so a small text needs no tokenizer.
    if (segments.reduce((bytes, { text }) => bytes + Buffer.byteLength(text), 0) <= budget) return [];
    const tokens = counter.countAll(segments);
    if (tokens <= budget) return [];
    const name = quote(resolution.skill ?? source.summary.name);
    const message = `${name} resolves to about ${tokens} tokens, past the budget of ${budget}. Shorten it, or drop an include.`;
    return { source, code: 'token-budget', severity: 'warning', message, span: source.summary.nameSpan ?? FILE_START };
  });
}
