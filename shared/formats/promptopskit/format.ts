import { childPath, folderOf } from '../../text/paths';
import type { Format } from '../format';
import { authoring } from './authoring';
import { check, derive } from './check';
import { link } from './link';
import { isPrompt, libraryOf, mayBePrompt } from './recognise';
import { resolve } from './resolve';
import { summarise } from './summarise';
import { DEFAULTS_FILE, type Inclusion, type PromptSummary } from './summary';

export const promptOpsKit: Format<PromptSummary, Inclusion> = {
  id: 'promptopskit',
  title: 'PromptOpsKit',
  claims: (path) => mayBePrompt(path) && 'maybe',
  recognises: isPrompt,
  summarise,
  link,
  derive,
  check,
  keepsFaultsLocal: true,
  resolve,
  projectOf: ({ path, contexts }) => libraryOf(path) ?? folderOf(contexts.at(-1)?.path ?? path),
  standaloneRoot: (path, exists) => libraryOf(path) ?? topOfDefaults(folderOf(path), exists),
  authoring,
};

/** The highest folder that an unbroken run of `defaults.md` files ties this one to. */
function topOfDefaults(folder: string, exists: (path: string) => boolean): string {
  const parent = folderOf(folder);
  return parent.length < folder.length && exists(childPath(parent, DEFAULTS_FILE))
    ? topOfDefaults(parent, exists)
    : folder;
}
