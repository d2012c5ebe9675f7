import type { Fault } from '../diagnostics/fault';
import type { Summary } from '../formats/format';
import { MAX_RESOLVE_STEPS, MAX_RESOLVED_BYTES } from '../limits';
import { FILE_START } from '../text/span';

/** What resolving would take, worked out without doing it. */
export interface Extent {
  readonly characters: number;
  readonly steps: number;
}

/** Thrown by a resolver that passes a limit on its way; `resolve` turns it into a refusal. */
export class OutputTooLarge extends Error {}

export function isTooLarge({ characters, steps }: Extent): boolean {
  return characters > MAX_RESOLVED_BYTES || steps > MAX_RESOLVE_STEPS;
}

export function tooLargeFault({ nameSpan }: Summary): Fault {
  return {
    code: 'output-too-large',
    severity: 'error',
    message:
      `The resolved text would be past the limit of ${MAX_RESOLVED_BYTES / 2 ** 20} MiB or ` +
      `${MAX_RESOLVE_STEPS / 1000},000 parts. Remove includes that bring the same text again.`,
    span: nameSpan ?? FILE_START,
  };
}
