import { faultsOf, place } from '../diagnostics/faults-of';
import type { Composition, Refusal, ResolveOptions } from '../formats/format';
import { MAX_RESOLVED_BYTES } from '../limits';
import type { Source } from '../workspace/source';
import type { Segment } from './segment';
import { OutputTooLarge, tooLargeFault } from './too-large';

export type Resolution = Composition | Refusal;

/** What the model will read. Given values for placeholders outrank those in `skillweave.json`. */
export function resolve(source: Source, { variables, ...options }: ResolveOptions): Resolution {
  if (!source.isReadable) return { refused: true, faults: faultsOf(source) };
  try {
    const values = variables && new Map([...source.config.variables, ...variables]);
    const resolution = source.format.resolve(source, { ...options, variables: values });
    if (resolution.refused) return resolution;
    if (fits(resolution.whole ?? resolution.segments)) return values ? notingSettings(source, resolution) : resolution;
  } catch (error) {
    if (!(error instanceof OutputTooLarge)) throw error;
  }
  return { refused: true, faults: [place(tooLargeFault(source.summary), source)] };
}

/** A text that was filled without the configured values must not pass for the right one. */
function notingSettings({ config, index }: Source, composition: Composition): Composition {
  const [fault] = config.faults;
  if (!fault || config.path === undefined) return composition;
  const note = `Values from ${index.tree.label(config.path)} may be missing, since it has a fault: ${fault.message}`;
  return { ...composition, notes: [...(composition.notes ?? []), note] };
}

/** One resolution for each skill that a file holds. */
export function resolveEach(source: Source): Resolution[] {
  const first = resolve(source, {});
  const others = (first.skills ?? []).filter((skill) => skill !== first.skill);
  return [first, ...others.map((skill) => resolve(source, { skill }))];
}

function fits(segments: readonly Segment[]): boolean {
  const characters = segments.reduce((sum, { text }) => sum + text.length, 0);
  if (characters > MAX_RESOLVED_BYTES) return false;
  // A UTF-16 unit takes three bytes at most.
  if (characters * 3 <= MAX_RESOLVED_BYTES) return true;
  return segments.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0) <= MAX_RESOLVED_BYTES;
}
