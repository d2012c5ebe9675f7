import { CodeLens, type Command, Disposable, EventEmitter, languages, Range, type Uri } from 'vscode';
import type { Preview, PreviewPart } from '../../shared/protocol';
import { count, joinFacts, literal, tokens, withIcon } from '../wording';
import { toRange } from '../workbench';
import { PREVIEW_SCHEME } from './address';
import { PREVIEW_COMMANDS } from './commands';
import type { Previews } from './previews';

/** A wide diamond has parts by the hundred thousand, and the editor lays out every lens. */
const MAX_LABELS = 1000;

const ICONS: Record<PreviewPart['kind'], string> = {
  own: 'file',
  included: 'arrow-small-right',
  defaults: 'settings',
  skipped: 'circle-slash',
  properties: 'symbol-property',
  fault: 'error',
};

/** Labels each part, and puts what concerns the whole preview above its first line. */
export function labelPreviews(previews: Previews): Disposable {
  const changed = new EventEmitter<void>();
  return Disposable.from(
    previews.onDidChange(() => changed.fire()),
    languages.registerCodeLensProvider(
      { scheme: PREVIEW_SCHEME },
      {
        onDidChangeCodeLenses: changed.event,
        provideCodeLenses({ uri }) {
          const preview = previews.shownIn(uri);
          if (!preview) return [];
          const parts = preview.parts.slice(0, MAX_LABELS);
          const folder = sharedFolder(parts);
          return [
            ...parts.map((part) => new CodeLens(toRange(part.range), labelOf(part, folder, uri))),
            ...summaryOf(preview, uri).map((command) => new CodeLens(new Range(0, 0, 0, 0), command)),
          ];
        },
      },
    ),
  );
}

function isFileText({ kind }: PreviewPart): boolean {
  return kind === 'own' || kind === 'included' || kind === 'defaults';
}

/** The folder that holds every source. A lens has one line in half a window, so labels go without it. */
function sharedFolder(parts: PreviewPart[]): string {
  const paths = parts.filter(isFileText).map(({ label }) => label);
  let folder = paths[0] ?? '';
  do folder = folder.replace(/[^/]*\/?$/, '');
  while (!paths.every((path) => path.startsWith(folder)));
  return folder;
}

function labelOf(part: PreviewPart, folder: string, uri: Uri): Command {
  const { kind, label, isRepeat, origins } = part;
  const name = literal(label.replace(folder, ''));
  const facts = joinFacts(name, isRepeat && 'repeated', isFileText(part) && tokens(part.tokens));
  return {
    title: withIcon(isRepeat ? 'copy' : ICONS[kind], facts),
    tooltip: label,
    command: origins[0] ? PREVIEW_COMMANDS.goToSource : '',
    arguments: [uri, origins[0]?.location],
  };
}

function summaryOf(preview: Preview, uri: Uri): Command[] {
  const { faults, notes, parts, skill, skills, variables } = preview;
  const summary: Command[] = [];
  const add = (title: string, command = '', tooltip?: string) =>
    summary.push({ title, command, tooltip, arguments: [uri] });

  if (preview.shown.trim() === '') add(withIcon('info', 'This skill resolves to no text'));
  if (skills.length > 1) {
    add(
      withIcon('list-selection', `${literal(skill ?? 'Choose a skill')} (one of ${skills.length})`),
      PREVIEW_COMMANDS.chooseSkill,
    );
  }
  if (faults.length > 0) {
    const icon = ['error', 'warning'].find((level) => faults.some(({ severity }) => severity === level)) ?? 'info';
    add(withIcon(icon, count(faults.length, 'problem')), PREVIEW_COMMANDS.showProblems, 'List the problems');
  }
  if (variables.length > 0) add(count(variables.length, 'variable'), PREVIEW_COMMANDS.fillVariables, 'Fill them in');
  for (const note of notes) add(withIcon('info', literal(note)), PREVIEW_COMMANDS.showProblems, note);
  if (parts.length > MAX_LABELS) add(`Only the first ${count(MAX_LABELS, 'part')} are labelled`);
  // Last, since a narrow editor cuts the line short, and the rest can be clicked.
  if (preview.tokens) add(`${tokens(preview.tokens)} in all`);
  return summary;
}
