import type { Range } from 'vscode-languageserver-types';
import type { Diagnostic } from '../../../shared/diagnostics/diagnostic';
import { quote, type Severity } from '../../../shared/diagnostics/fault';
import type { FileReport } from '../../../shared/diagnostics/reporter';
import { nearMatch } from '../../../shared/refactor/near-match';
import { attempt, FileError } from '../../../shared/workspace/file-system';
import type { Workspace } from '../../../shared/workspace/workspace';
import { manualPath } from '../../manual';
import { displayPath, type Checked } from '../../targets';
import { coloursFor, counted, printable, type Colours } from '../terminal';

/** Each search costs up to a project's names, so only the first typos get one. */
const MAX_NEAR_MATCHES = 25;
const FRAME_WIDTH = 120;
const COLOUR_OF = { error: 'red', warning: 'yellow', info: 'blue' } as const;

export function prettyReport({ reports, workspace, count }: Checked): string {
  const colours = coloursFor(process.stdout);
  const counts: Record<Severity, number> = { error: 0, warning: 0, info: 0 };
  const blocks: string[] = [];
  let searches = 0;
  for (const report of reports) {
    const lines = linesOf(report, workspace, Math.max(0, report.diagnostics.at(-1)?.range.start.line ?? 0) + 1);
    const file = displayPath(report.path);
    for (const diagnostic of report.diagnostics) {
      counts[diagnostic.severity]++;
      const meant =
        diagnostic.code === 'include-not-found' && searches++ < MAX_NEAR_MATCHES
          ? meantAt(report, diagnostic.range)
          : undefined;
      const hint = meant === undefined ? '' : ` Did you mean ${printable(quote(meant))}?`;
      blocks.push(`${headline(file, diagnostic, colours)}\n${frame(lines, diagnostic, hint, colours)}`);
    }
  }
  const checked = `Checked ${counted(count(), 'file')}`;
  if (blocks.length === 0) return `${checked}: ${colours.green('no faults')}.\n`;
  const found = [counted(counts.error, 'error'), counted(counts.warning, 'warning'), counted(counts.info, 'note')];
  return `${blocks.join('\n')}\n${checked}: ${found.join(', ')}.\n${colours.dim(`Each code is explained in ${displayPath(manualPath())}`)}\n`;
}

/** One line that editors and terminals turn into a link. */
export function headline(file: string, { range, severity, code, message }: Diagnostic, colours: Colours): string {
  const place = `${printable(file)}:${range.start.line + 1}:${range.start.character + 1}`;
  return `${colours.bold(place)}: ${severityIn(colours, severity)} ${colours.dim(code)}: ${printable(message)}`;
}

export function severityIn(colours: Colours, severity: Severity): string {
  return colours[COLOUR_OF[severity]](severity);
}

function frame(
  lines: readonly string[],
  { range: { start, end }, severity }: Diagnostic,
  hint: string,
  colours: Colours,
): string {
  const line = lines[start.line];
  if (!line) return '';
  const from = Math.max(0, start.character - FRAME_WIDTH / 2);
  const shown = line.slice(from, from + FRAME_WIDTH);
  const marked = shown.slice(start.character - from, end.line === start.line ? end.character - from : undefined);
  const marks = ' '.repeat(widthOf(shown.slice(0, start.character - from))) + '^'.repeat(Math.max(1, widthOf(marked)));
  const number = String(start.line + 1).padStart(4);
  return `${colours.dim(`${number} |`)} ${printable(shown)}\n${colours.dim(`${' '.repeat(number.length)} |`)} ${colours[COLOUR_OF[severity]](marks)}${hint}\n`;
}

/** The columns that a terminal gives to a text. */
function widthOf(text: string): number {
  if (!/[^ -~]/.test(text)) return text.length;
  return text
    .replace(/\p{M}/gu, '')
    .replace(/[\p{Emoji_Presentation}\u1100-\u115F\u2E80-\uA4CF\uAC00-\uD7A3\uFF00-\uFF60]/gu, '  ').length;
}

function linesOf({ realPath, sources }: FileReport, workspace: Workspace, count: number): string[] {
  const head = sources[0]?.summary.head?.split(/\r\n?|\n/);
  if (head && head.length > count) return head;
  // A link that is not followed has no source, and must not be read here either.
  const isFile = workspace.index.tree.findReal(realPath)?.kind === 'file';
  const text = isFile ? attempt(() => workspace.index.tree.files.read(realPath)) : '';
  return text instanceof FileError ? [] : text.replace(/^\uFEFF/, '').split(/\r\n?|\n/, count);
}

function meantAt({ sources }: FileReport, { start }: Range): string | undefined {
  for (const source of sources) {
    const link = source.links.find(({ miss, reference }) => {
      const place = miss === 'not-found' ? source.rangeOf(reference).start : undefined;
      return place?.line === start.line && place.character === start.character;
    });
    if (link) return nearMatch(source, link);
  }
  return undefined;
}
