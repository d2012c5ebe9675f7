import { quote, type Code, type Fix, type PlacedFault } from '../diagnostics/fault';
import { removal } from '../diagnostics/links';
import type { Link } from '../formats/format';
import type { Source } from '../workspace/source';
import { repairsFor } from './moves';
import { objectToPath } from './names';
import { nearMatch } from './near-match';

export const NEW_BODY = 'Write the instructions here.';

const CURED_BY_REMOVAL: readonly Code[] = [
  'include-not-found',
  'include-self',
  'include-cycle',
  'include-duplicate',
  'include-empty',
  'include-outside',
];

/** The ways to mend a fault, the likeliest first. */
export function fixesFor({ source, span, code, fixes = [] }: PlacedFault): Fix[] {
  const link = source.links.find(({ reference }) => reference.start === span.start && reference.end === span.end);
  return [
    ...fixes.flatMap((fix) => withRepairs(source, fix)),
    ...(link && code === 'include-not-found' ? waysToFind(source, link) : []),
    // An include that names nothing may be a mistyped safety rule.
    ...(link && CURED_BY_REMOVAL.includes(code) ? [{ ...removal(source, link), isRisky: !link.target }] : []),
  ];
}

function waysToFind(source: Source, link: Link): Fix[] {
  const { authoring } = source.format;
  const { expected: path } = link;
  const fixes: Fix[] = [];
  const meant = nearMatch(source, link);
  if (meant !== undefined)
    fixes.push({ title: `Change to ${quote(meant)}`, edits: [authoring.rewrite(source, link, meant)] });
  if (path !== undefined && objectToPath(source.index, path) === undefined) {
    const creations = [{ path, text: authoring.scaffold(path, NEW_BODY) }];
    fixes.push({ title: `Create ${source.index.tree.label(path)}`, change: { creations } });
  }
  return fixes;
}

/** A fix that moves files takes their includes along, and is not offered where it would overwrite something. */
function withRepairs({ index }: Source, fix: Fix): Fix[] {
  const moves = fix.change?.moves;
  if (!moves) return [fix];
  const isBlocked = moves.some(
    ({ from, to }) => index.tree.inside(to) === undefined || objectToPath(index, to, from) !== undefined,
  );
  return isBlocked ? [] : [{ title: fix.title, change: { edits: repairsFor(index, moves), moves } }];
}
