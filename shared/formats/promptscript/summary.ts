// What the index keeps of a PromptScript file: its statements as values, with long texts left in the file.
import type { Span } from '../../text/span';
import type { Source } from '../../workspace/source';
import type { Link, Reference, Summary } from '../format';
import type { Facts } from './model/evaluate';
import type { Home } from './model/literal';
import type { Value } from './model/value';

export type Script = Source<ScriptSummary, Facts>;
export type ScriptLink = Link<ScriptSummary, Facts>;

export interface ScriptSummary extends Summary {
  readonly references: readonly Directive[];
  readonly statements: readonly Statement[];
  readonly parameters: ReadonlyMap<string, Parameter>;
  /** Set by `syntax` 1.5.0 and by `@override`. */
  readonly asksForSourceOrder: boolean;
  readonly home: Home;
  /** Whether the file is written in the language, as a Markdown skill and settings are not. */
  readonly isScript: boolean;
  /** Set for a Markdown skill that takes its name from its path. */
  readonly isUnnamed?: boolean;
  /** For `promptscript.yaml`, unless it cannot be read. */
  readonly registry?: Registry;
}

export interface Registry {
  /** Absent where the whole registry is remote. */
  readonly path: string | undefined;
  readonly remoteScopes: ReadonlySet<string>;
}

export interface Parameter {
  readonly type: 'string' | 'number' | 'boolean' | 'enum';
  readonly options: readonly string[];
  readonly isRequired: boolean;
  readonly default: Value | undefined;
}

export type Statement = Directive | Definition;

/** An `@inherit`, a top-level `@use` (`import`), or a `@use` among skills (`phase`). */
export interface Directive extends Reference {
  readonly kind: 'inherit' | 'import' | 'phase';
  readonly arguments: readonly Argument[];
  /** After the closing parenthesis, or after the path if there is none. */
  readonly argumentsEnd: number;
  readonly alias: string | undefined;
  /** For a phase: the one skill that gets it. Without, every skill does. */
  readonly skill: string | undefined;
  readonly isDamaged: boolean;
}

export interface Argument {
  readonly name: string;
  readonly nameSpan: Span;
  readonly value: Value;
  readonly valueSpan: Span;
}

/** A block, an `@extend` or an `@override`. The span is that of its target. */
export interface Definition extends Span {
  readonly kind: 'block' | 'extend' | 'override';
  readonly block: string;
  /** The keys that lead from the block to the target. */
  readonly path: readonly string[];
  readonly value: Value;
  readonly phases: readonly Directive[];
  /** What an `@extend` writes: the fields marked `!` or, among skills, each property. */
  readonly writes: readonly Write[];
}

export interface Write extends Span {
  readonly key: string;
  readonly skill?: string;
}

/** Shared by the many lists that stay empty. */
export const NONE: readonly never[] = [];

export function canonicalBlock(name: string): string {
  return name === 'commands' ? 'shortcuts' : name;
}

/** The summary of a file that says nothing. */
export function blankSummary(name: string, home: Home): ScriptSummary {
  return {
    role: 'skill',
    name,
    nameSpan: undefined,
    description: undefined,
    references: NONE,
    faults: NONE,
    size: 0,
    statements: NONE,
    parameters: NO_PARAMETERS,
    asksForSourceOrder: false,
    home,
    isScript: false,
  };
}

export const NO_PARAMETERS: ReadonlyMap<string, Parameter> = new Map();
