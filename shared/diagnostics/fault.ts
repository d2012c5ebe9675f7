import type { Change, Edit } from '../text/change';
import type { Span } from '../text/span';
import type { Source } from '../workspace/source';

export type Severity = 'error' | 'warning' | 'info';

/** Every code with its meaning. Each has an entry in docs/diagnostics.md. */
export const CODES = {
  'include-not-found': 'An include names nothing.',
  'include-self': 'A skill includes itself.',
  'include-cycle': 'An include is part of a cycle.',
  'include-depth': 'Includes nest past the limit of the format.',
  'include-duplicate': 'The same entry stands twice in one list.',
  'include-diamond': 'The same text arrives by more than one route.',
  'include-invalid': '`includes` is not a list of strings.',
  'include-empty': 'The target contributes nothing.',
  'include-outside': 'The target lies outside the workspace.',
  'slug-duplicate': 'Two files claim one slug.',
  'slug-mismatch': '`id` or `name` differs from the slug.',
  'frontmatter-invalid': 'The frontmatter cannot be read.',
  'field-missing': 'A required field or section is absent.',
  'field-invalid': 'A field breaks a rule of the format.',
  'variable-undefined': 'Nothing declares a placeholder.',
  'runtime-differs': 'The tool or agent that runs this file reads it differently.',
  syntax: 'A PromptScript file breaks the grammar.',
  'param-missing': 'A required argument is absent.',
  'param-unknown': 'The target declares no such parameter.',
  'param-type': 'An argument has the wrong type.',
  'use-ignored': '`@use` stands in a block where it does nothing.',
  'phase-count': 'A skill has more than 20 phases.',
  'phase-name': 'A phase is named like its parent.',
  'property-sealed': 'A sealed property is replaced.',
  'override-invalid': '`@override` names something that does not exist.',
  'token-budget': 'The resolved text is past the configured budget.',
  'output-too-large': 'The resolved text is past a limit.',
  'file-too-large': 'A source file is larger than 4 MiB.',
  'file-unreadable': 'A file, folder or link cannot be read.',
  'config-invalid': 'A configuration file cannot be used as it stands.',
} as const;

export type Code = keyof typeof CODES;

/** What a check finds: offsets in one file, and the format's own severity, before `skillweave.json` has its say. */
export interface Fault {
  readonly code: Code;
  readonly severity: Severity;
  /** Plain text that says what is wrong and what to do. */
  readonly message: string;
  readonly span: Span;
  /** Set where the span lies in another file than the one being checked, as a placeholder that an importer leaves unbound does. */
  readonly source?: Source;
  readonly related?: readonly { readonly source: Source; readonly span: Span; readonly message: string }[];
  /** Fixes that only this check knows. Those for any include (remove, respell, create) follow from the code. */
  readonly fixes?: readonly Fix[];
}

export interface Fix {
  readonly title: string;
  /** Set where the fix is a last resort, which an editor must not apply by default. */
  readonly isRisky?: boolean;
  /** Edits to the file that holds the fault. */
  readonly edits?: readonly Edit[];
  /** Anything that reaches further. */
  readonly change?: Change;
  /** Editors hide a byte order mark from the text, so no edit can remove one. */
  readonly removesByteOrderMark?: true;
}

/** A fault together with the file in which it stands. */
export type PlacedFault = Fault & { readonly source: Source };

const MAX_QUOTED_LENGTH = 80;

/** Users' text for a message: on one line, of bounded length, with control characters spelled out. */
export function quote(text: string): string {
  return JSON.stringify(text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text);
}

/** What several checks found. Nearly all find nothing, and `concat` and `flat` are slow even then. */
export function gathered<F extends Fault>(...found: readonly (readonly F[])[]): F[] {
  const faults: F[] = [];
  for (const some of found) for (const fault of some) faults.push(fault);
  return faults;
}
