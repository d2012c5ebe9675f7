import { distance } from 'fastest-levenshtein';
import fuzzysort from 'fuzzysort';

/** The most names that one completion offers. */
const MAX_SUGGESTIONS = 50;
const MAX_RANKED = 4 * MAX_SUGGESTIONS;

/**
 * The names that best match what was typed, best first. A project can hold 100,000, so cheap tests pick a few
 * for ranking. `names` is called once for each test, and `isWanted` only for names that pass it.
 */
export function bestMatches(
  typed: string,
  names: () => Iterable<string>,
  isWanted: (name: string) => boolean,
): { matches: string[]; isIncomplete: boolean } {
  const escaped = Array.from(typed.slice(0, 64), (letter) => letter.replace(/[\\^$.*+?()[\]{}|/-]/, '\\$&'));
  const subsequence = new RegExp(`^${escaped.map((letter) => `[^${letter}]*${letter}`).join('')}`, 'i');
  const prefix = new RegExp(`^${escaped.join('')}`, 'i');
  const picked = new Set<string>();
  for (const name of typed === '' ? [] : startingWith(prefix, names()))
    if (isWanted(name) && picked.add(name).size === MAX_SUGGESTIONS) break;
  for (const test of [(name: string) => name.includes(typed), (name: string) => subsequence.test(name)]) {
    if (picked.size >= MAX_SUGGESTIONS) break;
    for (const name of names()) if (test(name) && isWanted(name) && picked.add(name).size === MAX_RANKED) break;
  }
  const sorted = [...picked].sort();
  // A fuzzy score is at most 1, so names that start with what was typed come first.
  const score = (name: string) =>
    Number(prefix.test(name)) + (fuzzysort.single(typed, fuzzysort.prepare(name))?.score ?? 0);
  const scoreOf = new Map(sorted.map((name) => [name, score(name)]));
  const matches = sorted.sort((a, b) => (scoreOf.get(b) ?? 0) - (scoreOf.get(a) ?? 0)).slice(0, MAX_SUGGESTIONS);
  return { matches, isIncomplete: typed !== '' || picked.size > MAX_SUGGESTIONS };
}

/** Shortest first, so that thousands of longer names cannot crowd out the one that was typed. */
function* startingWith(prefix: RegExp, names: Iterable<string>): Iterable<string> {
  const byLength: (string[] | undefined)[] = [];
  for (const name of names) if (prefix.test(name)) (byLength[name.length] ??= []).push(name);
  for (const names of byLength) yield* names ?? [];
}

/** The name that `written` is most likely a misspelling of. */
export function nearestMatch(written: string, names: Iterable<string>): string | undefined {
  const wanted = written.toLowerCase();
  let best: { name?: string; edits: number } = {
    edits: Math.min(Math.max(2, Math.floor(wanted.length / 3)), wanted.length - 1, 8),
  };
  for (const name of names) {
    if (name === written || Math.abs(name.length - wanted.length) > best.edits) continue;
    const edits = distance(wanted, name.toLowerCase());
    if (edits < best.edits || (edits === best.edits && (best.name === undefined || name < best.name)))
      best = { name, edits };
  }
  return best.name;
}
