import { faultsOf, faultsOfAll } from '../../diagnostics/faults-of';
import { MAX_RESOLVE_STEPS } from '../../limits';
import { fill } from '../../resolve/placeholders';
import { BLANK_LINE, type Segment } from '../../resolve/segment';
import { OutputTooLarge } from '../../resolve/too-large';
import type { Composition, Refusal, ResolveOptions, Variable } from '../format';
import { expandsTooFar } from './check';
import type { Dialect, SlugLink, SlugSource } from './dialect';
import { circularComment, MAX_DEPTH, notFoundComment, TOO_DEEP } from './extent';
import { fieldsOf } from './header';
import { bodyText } from './summarise';

export function resolve(dialect: Dialect, top: SlugSource, options: ResolveOptions): Composition | Refusal {
  if (top.summary.isBroken) return { refused: true, faults: faultsOf(top) };
  if (expandsTooFar(top)) throw new OutputTooLarge();
  const expansion = new Expansion(dialect);
  expansion.expand(top, undefined);
  const faults = faultsOfAll(expansion.bodies.keys(), options.faultsOf);
  // No comment is specified for a file that cannot be read, and its text must not go missing without one.
  if (faults.some(({ source }) => !source.isReadable)) return { refused: true, faults };

  const fields = fieldsOf(dialect, top);
  const declared = dialect.variablesOf?.(fields) ?? [];
  const { placeholder } = dialect;
  const { variables: given } = options;
  const defaults = new Map(declared.map((variable) => [variable.name, variable.default]));
  const valueOf = (name = '') => given?.get(name) ?? defaults.get(name);
  return {
    refused: false,
    faults,
    segments: placeholder && given ? fill(expansion.segments, placeholder, valueOf) : expansion.segments,
    properties: dialect.propertiesOf(fields, top.summary.name),
    variables: placeholder ? variablesIn(expansion.bodies.values(), placeholder, declared) : [],
  };
}

/** Joining sections with blank lines and dropping empty ones is the same at every level, so one flat list will do. */
class Expansion {
  readonly segments: Segment[] = [];
  readonly bodies = new Map<SlugSource, string>();
  private readonly visited: string[] = [];
  private steps = 0;

  constructor(private readonly dialect: Dialect) {}

  expand(source: SlugSource, via: SlugLink | undefined): void {
    const { visited } = this;
    visited.push(source.summary.name);
    for (const link of source.links) {
      if (++this.steps > MAX_RESOLVE_STEPS) throw new OutputTooLarge();
      const { target, reference } = link;
      const skip = (text: string) => {
        this.add({
          text,
          kind: 'skipped',
          origin: { source, start: reference.start, end: reference.end },
          via: via ?? link,
        });
      };
      if (reference.isString && visited.includes(reference.written)) skip(circularComment(reference.written));
      else if (!target) skip(notFoundComment(reference.written));
      else if (visited.length <= MAX_DEPTH) this.expand(target, via ?? link);
      else {
        skip(TOO_DEEP);
        // The blank line after this comment stays even where the body is empty.
        this.add(this.bodyOf(target, via));
      }
    }
    visited.pop();
    const body = this.bodyOf(source, via);
    if (body.text !== '') this.add(body);
  }

  private add(segment: Segment): void {
    if (this.segments.length > 0) this.segments.push(BLANK_LINE);
    if (segment.text !== '') this.segments.push(segment);
  }

  private bodyOf(source: SlugSource, via: SlugLink | undefined): Segment {
    const { body } = source.summary;
    const text = this.bodies.get(source) ?? bodyText(this.dialect, source.text(), body);
    this.bodies.set(source, text);
    return { text, kind: 'source', origin: { source, start: body.start, end: body.end }, via };
  }
}

/** The declared variables, then any other that a placeholder names. */
function variablesIn(bodies: Iterable<string>, placeholder: RegExp, declared: readonly Variable[]): Variable[] {
  const variables = new Map(declared.map((variable) => [variable.name, variable]));
  for (const body of bodies) {
    for (const [, name = ''] of body.matchAll(placeholder)) if (!variables.has(name)) variables.set(name, { name });
  }
  return [...variables.values()];
}
