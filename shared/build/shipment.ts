import { diagnosticsOfOutcome, type Diagnostic } from '../diagnostics/diagnostic';
import { quote } from '../diagnostics/fault';
import type { FileReport } from '../diagnostics/reporter';
import type { Composition } from '../formats/format';
import { resolve } from '../resolve/resolve';
import { relativePath } from '../text/paths';
import type { Source } from '../workspace/source';
import { PackingError, type Packer } from './packer';
import type { Places } from './places';
import type { Order } from './plan';
import type { Problems } from './problem';
import { isMapping, spellSkillFile } from './skill-file';

/** What goes into a built folder. */
export interface Shipment {
  readonly skillFile: string;
  /** The real path to copy, by the path in the built folder. */
  readonly copies: ReadonlyMap<string, string>;
}

export interface Yard {
  readonly places: Places;
  readonly packer: Packer;
  readonly problems: Problems;
  /** What checking the workspace found, by path. */
  readonly reports: ReadonlyMap<string, FileReport>;
  readonly isLenient: boolean;
}

/** `held` for a skill that is not fit to ship, and `empty` for a sound file without skills. */
export function shipmentOf(order: Order, yard: Yard): Shipment | 'held' | 'empty' {
  const { source, skill } = order;
  const { problems } = yard;
  const hold = (cause: string) => {
    problems.fail(source.path, `${skill === undefined ? 'Not built' : `${quote(skill)} is not built`}: ${cause}.`);
    return 'held' as const;
  };
  const resolution = resolve(source, { skill, variables: new Map() });
  const own = yard.reports.get(source.path)?.diagnostics.map((diagnostic) => ({ source, diagnostic })) ?? [];
  const met = [...own, ...diagnosticsOfOutcome(resolution)].filter(({ diagnostic }) => diagnostic.severity !== 'info');
  for (const { source, diagnostic } of met) problems.fault(source.path, diagnostic);
  const culprit = met.find((fault) => spoils(source, fault))?.source;
  const error = culprit && `${culprit === source ? 'it' : culprit.label} has an error`;

  if (resolution.refused) {
    if (skill === undefined && !error) return 'empty';
    return hold(error ?? resolution.reason?.replace(/\.$/, '') ?? 'it cannot be resolved');
  }
  const skipped = resolution.segments.find(({ kind }) => kind === 'skipped')?.origin?.source;
  const cause = skipped ? `an include in ${skipped.label} is missing, circular or too deep` : error;
  if (cause !== undefined && !yard.isLenient) return hold(cause);
  for (const note of resolution.notes ?? []) problems.warn(source.path, note);
  try {
    return pack(order, resolution, yard);
  } catch (error) {
    if (error instanceof PackingError) return hold(error.message);
    throw error;
  }
}

/** An included file gives its text alone, so a field that it lacks takes nothing from its includers. */
function spoils(top: Source, { source, diagnostic }: { source: Source; diagnostic: Diagnostic }): boolean {
  return diagnostic.severity === 'error' && (source === top || diagnostic.code !== 'field-missing');
}

function pack({ source, name }: Order, composition: Composition, { packer, places, problems }: Yard): Shipment {
  const { fields = {}, attachments = [] } = source.format.shipping?.cargoOf(source, composition) ?? {};
  const layout = packer.layOut(source);
  const lists = new Map<string, Set<string>>();
  for (const attachment of attachments) {
    const paths = lists.get(attachment.group) ?? new Set();
    lists.set(attachment.group, paths.add(packer.attach(layout, attachment)));
  }
  const metadata = { ...(isMapping(fields.metadata) && fields.metadata) };
  for (const [group, paths] of lists) metadata[group] = [...paths].join(', ');
  const skillFile = spellSkillFile(
    {
      name,
      source: relativePath(places.baseOf(source), source.path),
      fields: { ...fields, metadata },
      body: packer.bringLinked(layout, source, composition.segments),
    },
    (message) => problems.warn(source.path, message),
  );
  return { skillFile, copies: layout.files };
}
