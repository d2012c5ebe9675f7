import { Uri, window } from 'vscode';
import { addressOf } from './preview/address';
import type { SkillsNode } from './view/nodes';

/** What a command is called with: a lens passes a string, an editor's button a URI, the Skills view a row. */
export type Subject = string | Uri | SkillsNode | undefined;

/** The URI of the file that a command is about. A preview stands for its source. */
export function sourceOf(subject: Subject): string | undefined {
  if (typeof subject === 'string') return subject;
  if (subject && !(subject instanceof Uri)) return 'skill' in subject ? subject.skill?.uri : undefined;
  const uri = subject ?? (window.activeTextEditor ?? window.visibleTextEditors[0])?.document.uri;
  return uri?.scheme === 'file' ? uri.toString() : uri && addressOf(uri)?.source;
}
