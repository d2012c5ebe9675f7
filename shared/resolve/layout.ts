// What a preview shows, and which stretch of it came from where.
import { dump } from 'js-yaml';
import type { Location } from 'vscode-languageserver-types';
import { quote } from '../diagnostics/fault';
import type { Composition } from '../formats/format';
import type { Preview, PreviewFault, PreviewPart } from '../protocol';
import { Lines } from '../text/lines';
import type { Source } from '../workspace/source';
import { textOf, type Origin, type Segment } from './segment';
import type { TokenCounter } from './tokens';

type Layout = Pick<Preview, 'shown' | 'parts'>;

/** Past this, the text goes on without labels: an editor draws no more at a usable speed. */
const MAX_PARTS = 2000;

export function layOut(
  top: Source,
  composition: Composition,
  counter: TokenCounter,
  locate: (origin: Origin) => Location,
): Layout {
  const segments = composition.whole ?? composition.segments;
  const properties = composition.mergesProperties
    ? `---\n${dump(composition.properties, { lineWidth: -1, skipInvalid: true, noRefs: true })}---`
    : '';
  const header = properties && `${properties}\n\n`;
  const shown = header + textOf(segments);
  const lines = new Lines(shown);
  const parts: PreviewPart[] = [];
  if (properties) {
    const range = lines.rangeOf({ start: 0, end: properties.length });
    parts.push({ kind: 'properties', range, label: 'merged properties', tokens: 0, isRepeat: false, origins: [] });
  }

  const arrived = new Set<string>();
  let previous: Segment | undefined;
  let end = header.length;
  for (const segment of segments) {
    const { origin, text } = segment;
    const span = { start: end, end: (end += text.length) };
    if (!origin) continue;
    const range = lines.rangeOf(span);
    let part = parts.at(-1);
    if (!part || !previous || !continues(previous, segment)) {
      if (parts.length === MAX_PARTS) break;
      const place = `${origin.start} ${origin.source.path}`;
      const kind = kindOf(top, segment, origin);
      const label = kind === 'skipped' ? `skipped in ${origin.source.label}` : origin.source.label;
      part = { kind, range, label, tokens: 0, isRepeat: kind !== 'skipped' && arrived.has(place), origins: [] };
      arrived.add(place);
      parts.push(part);
    }
    part.range = { start: part.range.start, end: range.end };
    part.tokens += counter.count(text);
    part.origins.push({ range, location: locate(origin) });
    previous = segment;
  }
  return { shown, parts };
}

/** A part is one visit to one file. Text that starts over in the same file is another visit. */
function continues(previous: Segment, { origin, kind, via }: Segment): boolean {
  if (previous.origin?.source !== origin?.source || previous.via !== via) return false;
  if (previous.kind === 'skipped' || kind === 'skipped') return false;
  return kind === 'value' || previous.kind === 'value' || (origin?.start ?? 0) >= (previous.origin?.end ?? 0);
}

function kindOf(top: Source, { kind }: Segment, { source }: Origin): PreviewPart['kind'] {
  if (kind === 'skipped') return 'skipped';
  if (source === top) return 'own';
  return source.summary.role === 'defaults' ? 'defaults' : 'included';
}

/** Names each fault and its place, so that a refusal never looks like an empty skill. */
export function layOutRefusal(name: string, reason: string | undefined, faults: readonly PreviewFault[]): Layout {
  let shown = [`${quote(name)} cannot be resolved.`, ...(reason === undefined ? [] : [reason])].join('\n\n');
  const placed = faults.map((fault) => {
    shown += '\n\n';
    const start = shown.length;
    shown += `${fault.place}: ${fault.message}`;
    return { fault, span: { start, end: shown.length } };
  });
  const lines = new Lines(shown);
  const parts = placed.map(({ fault, span }): PreviewPart => {
    const range = lines.rangeOf(span);
    return {
      kind: 'fault',
      range,
      label: fault.code,
      tokens: 0,
      isRepeat: false,
      origins: [{ range, location: fault.location }],
    };
  });
  return { shown, parts };
}
