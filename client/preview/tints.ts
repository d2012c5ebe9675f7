// Decorations work by line and column, so they fit although VS Code gives a document with mixed line ends only one kind.
import {
  type DecorationRenderOptions,
  Disposable,
  OverviewRulerLane,
  type TextEditor,
  ThemeColor,
  window,
} from 'vscode';
import type { Preview, PreviewPart } from '../../shared/protocol';
import { toRange } from '../workbench';
import type { Previews } from './previews';

const SOURCE_HUES = ['blue', 'green', 'purple', 'teal'] as const;
const TINTS = [...SOURCE_HUES, 'own', 'repeat', 'skipped'] as const;
type Tint = (typeof TINTS)[number];

export function tintPreviews(previews: Previews): Disposable {
  const types = TINTS.map((tint) => ({ tint, type: window.createTextEditorDecorationType(styleOf(tint)) }));

  function paint(editor: TextEditor): void {
    const preview = previews.shownIn(editor.document.uri);
    // The sides of a diff have no column. There, colour must mean change alone.
    if (!preview || editor.viewColumn === undefined) return;
    const parts = tinted(preview);
    for (const { tint, type } of types) {
      const ranges = parts.filter((part) => part.tint === tint).map(({ range }) => toRange(range));
      editor.setDecorations(type, ranges);
    }
  }
  const paintAll = () => window.visibleTextEditors.forEach(paint);

  return Disposable.from(
    ...types.map(({ type }) => type),
    previews.onDidChange(paintAll),
    window.onDidChangeVisibleTextEditors(paintAll),
  );
}

/** Each source keeps one hue throughout a preview. Amber and red are kept for what needs attention. */
function tinted({ parts }: Preview): (PreviewPart & { tint: Tint | undefined })[] {
  const hues = new Map<string, Tint | undefined>();
  function tintOf({ kind, label, isRepeat }: PreviewPart): Tint | undefined {
    if (kind === 'skipped' || kind === 'fault') return 'skipped';
    if (isRepeat) return 'repeat';
    if (kind === 'own' || kind === 'properties') return 'own';
    if (!hues.has(label)) hues.set(label, SOURCE_HUES[hues.size % SOURCE_HUES.length]);
    return hues.get(label);
  }
  return parts.map((part) => ({ ...part, tint: tintOf(part) }));
}

function styleOf(tint: Tint): DecorationRenderOptions {
  const background = new ThemeColor(`skillweave.${tint}Part`);
  return {
    isWholeLine: true,
    backgroundColor: background,
    overviewRulerColor: background,
    overviewRulerLane: OverviewRulerLane.Full,
    fontStyle: tint === 'repeat' ? 'italic' : undefined,
  };
}
