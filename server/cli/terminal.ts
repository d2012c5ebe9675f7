import { createColors } from 'picocolors';

export type Colours = ReturnType<typeof createColors>;

export function coloursFor(stream: NodeJS.WriteStream): Colours {
  return createColors(stream.isTTY ? stream.hasColors() : false);
}

/** Users' text for one line of a terminal: no character in it can move the cursor, or start an escape sequence. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu, (control) =>
    control === '\t' ? ' ' : '\uFFFD',
  );
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
