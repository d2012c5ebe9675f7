import type { FaultCounts } from '../shared/protocol';

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Every model has its own tokenizer, so a count is never shown as exact. */
export function tokens(amount: number): string {
  return `~${count(amount, 'token')}`;
}

/** Such as `2 errors, 1 warning`; empty where there are none. */
export function faultCounts({ errors, warnings }: FaultCounts): string {
  return [errors && count(errors, 'error'), warnings && count(warnings, 'warning')].filter(Boolean).join(', ');
}

export function joinFacts(...facts: (string | false | undefined)[]): string {
  return facts.filter(Boolean).join(' · ');
}

/** Users' text for a lens, a picker or an input box, which read `$(x)` as an icon and `[x](y)` as a link. */
export function literal(text: string): string {
  return text.replace(/(?<=[$\]])\(/g, '\u200b(');
}

/** A lens drops a plain space after an icon. */
export function withIcon(icon: string, text: string): string {
  return `$(${icon})\u00a0${text}`;
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
