// docs/limits.md states these figures to users.

export const MAX_FILE_BYTES = 4 * 1024 * 1024;
export const MAX_NESTING = 100;
export const MAX_RESOLVED_BYTES = 16 * 1024 * 1024;
/** Diamonds of empty bodies add no bytes, so the number of expanded includes has a limit of its own. */
export const MAX_RESOLVE_STEPS = 250_000;
/** The text that any built skill may hold a second time. */
export const FREE_REPEATED_CHARACTERS = 250_000;
/** What the skills of one build may repeat beyond that, in all. There is room for the largest that resolves. */
export const MAX_REPEATED_CHARACTERS = 2 * MAX_RESOLVED_BYTES;
/** The files that `build` copies for one skill. */
export const MAX_SHIPPED_BYTES = 256 * 1024 * 1024;
