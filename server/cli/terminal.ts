import { createColors } from 'picocolors';

export type Colours = ReturnType<typeof createColors>;

export function coloursFor(stream: NodeJS.WriteStream): Colours {
  return createColors(stream.isTTY ? stream.hasColors() : false);
}

/**
 * Users' text for one line of a terminal or a log. No character in it can move the cursor or start an escape
 * sequence, and nothing in it can pass for a command of a CI runner.
 */
export function printable(text: string): string {
  if (!/[^ -~]|::|#/.test(text)) return text;
  return text
    .replace(/[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu, (control) => (control === '\t' ? ' ' : '\uFFFD'))
    .replace(/^\s*:(?=:)|##(?=(?:vso)?\[)/g, '$&\u200B');
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
