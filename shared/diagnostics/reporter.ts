import { CONFIG_FILE } from '../config/config';
import type { TokenCounter } from '../resolve/tokens';
import { Lines } from '../text/lines';
import { FILE_START } from '../text/span';
import type { BlockedLink, Entry, FileEntry, FolderEntry } from '../workspace/entries';
import type { Source } from '../workspace/source';
import type { SourceIndex } from '../workspace/source-index';
import type { Usage } from '../workspace/usage';
import { checkBudget } from './budget';
import { byPosition, diagnosticOf, type Diagnostic } from './diagnostic';
import { gathered, type Fault, type PlacedFault } from './fault';
import { distinct, faultsOf } from './faults-of';

/** All that is wrong at one path, replacing whatever was said of it before. */
export interface FileReport {
  readonly path: string;
  readonly realPath: string;
  readonly diagnostics: readonly Diagnostic[];
  /** The sources of the file, whether or not the catalog still lists them. */
  readonly sources: readonly Source[];
}

/** A link that leads nowhere is worth a word only where it was probably meant to be a skill. */
const PLACE_OF_SKILL = /\/(?:skills|prompts)\/[^/]*$|\/prompts\/.*\.md$/;

export class Reporter {
  constructor(
    private readonly index: SourceIndex,
    private readonly usage: Usage,
    private readonly tokens: TokenCounter,
    private readonly outdated: (source: Source) => void,
  ) {}

  report(outdated: Entry): FileReport {
    const retired = outdated.isGone && outdated.kind === 'file' ? outdated.sources : [];
    for (const source of retired) this.update(source, false);
    const { path } = outdated;
    const entry = outdated.isGone ? this.index.tree.find(path) : outdated;
    if (entry?.kind !== 'file') {
      return { path, realPath: path, diagnostics: entry ? this.obstacleAt(entry) : [], sources: retired };
    }
    const diagnostics = this.diagnose(entry);
    const sources = retired.length > 0 ? [...retired, ...entry.sources] : entry.sources;
    return { path, realPath: entry.realPath, diagnostics, sources };
  }

  /** The faults that stand in a source's file, from its own check and from others'. */
  faultsIn(source: Source, found = faultsOf(source)): PlacedFault[] {
    const own = found.filter((fault) => fault.source === source);
    if (source.config.tokenBudget !== undefined) own.push(...checkBudget(source, this.tokens));
    if (!source.placedHere) return own;
    return distinct([...own, ...[...source.placedHere.values()].flat().map((fault) => ({ ...fault, source }))]);
  }

  private diagnose(file: FileEntry): Diagnostic[] {
    const isShown = this.usage.isShown(file);
    if (file.name === CONFIG_FILE) return this.configFaults(file);
    if (isShown) this.index.ownerOf(file);
    const faults = gathered(...file.sources.map((source) => this.update(source, isShown)));
    if (faults.length === 0) return [];
    return (file.sources.length > 1 ? distinct(faults) : faults)
      .flatMap((fault) => diagnosticOf(fault) ?? [])
      .sort(byPosition);
  }

  private update(source: Source, isShown: boolean): PlacedFault[] {
    const isInUse = this.usage.update(source);
    this.index.catalog.set(source, isInUse && isShown);
    if (!isInUse) this.index.catalog.forgetQuestions(source);
    const found = isInUse ? faultsOf(source) : [];
    this.placeElsewhere(source, found);
    return isInUse && isShown ? this.faultsIn(source, found) : [];
  }

  private placeElsewhere(source: Source, found: readonly PlacedFault[]): void {
    const foreign = found.filter((fault) => fault.source !== source);
    if (foreign.length === 0 && !source.placedIn) return;
    const hosts = new Set(foreign.map((fault) => fault.source));
    for (const host of new Set([...hosts, ...(source.placedIn ?? [])])) {
      const faults = foreign.filter((fault) => fault.source === host);
      if (signatureOf(faults) !== signatureOf(host.placedHere?.get(source) ?? [])) this.outdated(host);
      if (faults.length > 0) (host.placedHere ??= new Map<Source, Fault[]>()).set(source, faults);
      else host.placedHere?.delete(source);
    }
    source.placedIn = hosts.size > 0 ? [...hosts] : undefined;
  }

  private configFaults({ parent }: FileEntry): Diagnostic[] {
    const { config, isIgnored } = this.index.scopes.of(parent);
    const lines = new Lines(config.text);
    return (isIgnored ? [] : config.faults)
      .map(({ code, severity, message, span }) => ({ code, severity, message, range: lines.rangeOf(span) }))
      .sort(byPosition);
  }

  private obstacleAt(entry: FolderEntry | BlockedLink): Diagnostic[] {
    const { scopes, formats } = this.index;
    const cause = entry.kind === 'folder' ? entry.failure : entry.cause;
    if (cause === undefined || scopes.passesBy(entry)) return [];
    const isExpected =
      entry.kind === 'folder' ||
      entry.name === CONFIG_FILE ||
      PLACE_OF_SKILL.test(entry.path) ||
      formats.some((format) => format.claims(entry.path) === true);
    const severity = (entry.parent && scopes.of(entry.parent).config.severity.get('file-unreadable')) ?? 'warning';
    if (!isExpected || severity === 'off') return [];
    const message = `Nothing here is read: ${cause}. Correct that, or exclude it in skillweave.json.`;
    return [{ code: 'file-unreadable', severity, message, range: new Lines('').rangeOf(FILE_START) }];
  }
}

function signatureOf(faults: readonly Fault[]): string {
  return faults.map(({ span, message }) => `${span.start} ${span.end} ${message}`).join('\n');
}
