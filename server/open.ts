import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { FORMATS } from '../shared/formats/registry';
import type { CountTokens } from '../shared/resolve/tokens';
import type { FileSystem } from '../shared/workspace/file-system';
import { Workspace } from '../shared/workspace/workspace';
import { disk } from './disk/disk';

/** Loads another of our bundles, which lie side by side. */
export function loadBundle(name: 'build' | 'server' | 'tokenizer'): unknown {
  return createRequire(__filename)(`./${name}.js`);
}

let tokenizer: { countTokens: CountTokens } | undefined;

export function openFolders(folders: readonly string[], files: FileSystem = disk): Workspace {
  return new Workspace(files, folders, (text) => {
    tokenizer ??= loadBundle('tokenizer') as { countTokens: CountTokens };
    return tokenizer.countTokens(text);
  });
}

/** The workspace of a file that lies in none: its project. Given the text, a file that merely might be a skill has none. */
export function standaloneRoot(path: string, text?: string): string | undefined {
  const format = FORMATS.find((format) => {
    const claim = format.claims(path);
    return claim === 'maybe' && text !== undefined ? format.recognises?.(path, text) : claim;
  });
  return format?.standaloneRoot(path, existsSync);
}
