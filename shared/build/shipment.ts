import { diagnosticsOfOutcome, type Diagnostic } from '../diagnostics/diagnostic';
import { quote } from '../diagnostics/fault';
import type { Composition } from '../formats/format';
import { MAX_REPEATED_CHARACTERS } from '../limits';
import { resolve } from '../resolve/resolve';
import { isTooLarge } from '../resolve/too-large';
import { relativePath } from '../text/paths';
import type { Source } from '../workspace/source';
import type { Inspection } from './inspection';
import { PackingError, type Packer } from './packer';
import type { Places } from './places';
import type { Order } from './plan';
import type { Problems } from './problem';
import type { Repeats } from './repeats';
import { isMapping, spellSkillFile } from './skill-file';

const TOO_MANY_REPEATS = `the build would hold over ${MAX_REPEATED_CHARACTERS / 2 ** 20} MiB of repeats. Remove includes that bring the same text again`;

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
  readonly inspection: Inspection;
  readonly repeats: Repeats;
  readonly isLenient: boolean;
}

/** `held` for a skill that is not fit to ship, and `empty` for a sound file without skills. */
export function shipmentOf(order: Order, yard: Yard): Shipment | 'held' | 'empty' {
  const { source, skill } = order;
  const { problems, inspection, repeats, isLenient } = yard;
  const hold = (cause: string) => {
    problems.fail(source.path, `${skill === undefined ? 'Not built' : `${quote(skill)} is not built`}: ${cause}.`);
    return 'held' as const;
  };
  // Resolving is dearest on cycles and long chains, where the outcome is known beforehand.
  const own = isLenient ? [] : inspection.diagnosticsIn(source);
  if (own.some(({ severity }) => severity === 'error')) return hold('it has an error');
  const hole = inspection.holeBelow(source) ?? (own.some(({ code }) => code === 'include-depth') ? source : undefined);
  if (hole && !(isLenient && source.format.shipping?.skipsIncludes)) return hold(holeIn(hole));
  if (source.cycle && inspection.oversized.has(source.cycle)) return hold('it is on a cycle that expands too far');
  const forecast = source.format.shipping?.extentOf?.(source);
  if (forecast && !isTooLarge(forecast) && !repeats.haveRoomFor(source, forecast)) return hold(TOO_MANY_REPEATS);

  const resolution = resolve(source, { skill, variables: new Map(), faultsOf: inspection.faultsOf });
  const met = diagnosticsOfOutcome(resolution).filter(({ diagnostic }) => diagnostic.severity !== 'info');
  for (const { source, diagnostic } of met) problems.fault(source.path, diagnostic);
  const culprit = met.find((fault) => spoils(source, fault))?.source;
  const error = culprit && `${culprit === source ? 'it' : culprit.label} has an error`;

  if (resolution.refused) {
    if (source.cycle && resolution.faults[0]?.code === 'output-too-large') inspection.oversized.add(source.cycle);
    if (skill === undefined && !error) return 'empty';
    return hold(error ?? resolution.reason?.replace(/\.$/, '') ?? 'it cannot be resolved');
  }
  const skipped = resolution.segments.find(({ kind }) => kind === 'skipped')?.origin?.source;
  const { unavailable } = resolution;
  const gap = unavailable && `its part ${quote(unavailable)} is not fetched. Copy that here, or build with --lenient`;
  const cause = skipped ? holeIn(skipped) : (error ?? gap);
  if (cause !== undefined && !isLenient) return hold(cause);
  const { segments } = resolution;
  const characters = segments.reduce((sum, { text }) => sum + text.length, 0);
  // Every other segment is a separator.
  const steps = Math.max(forecast?.steps ?? 0, segments.length / 2);
  if (!repeats.take(source, { characters, steps })) return hold(TOO_MANY_REPEATS);
  for (const note of resolution.notes ?? []) problems.warn(source.path, note);
  try {
    return pack(order, resolution, yard);
  } catch (error) {
    if (error instanceof PackingError) return hold(error.message);
    throw error;
  }
}

const holeIn = ({ label }: Source) => `an include in ${label} is missing, circular or too deep`;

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
