import { baseName, childPath, folderOf } from '../../text/paths';
import type { Format } from '../format';
import { authoring } from './authoring/authoring';
import { check } from './check';
import { link, projectOf } from './link';
import { summariseMarkdown } from './markdown';
import { evaluate, type Facts } from './model/evaluate';
import { resolve } from './resolve';
import { SETTINGS_FILE, summariseSettings } from './settings';
import { shipping } from './shipping';
import { summariseScript } from './summarise';
import type { ScriptSummary } from './summary';

export const promptScript: Format<ScriptSummary, Facts> = {
  id: 'promptscript',
  title: 'PromptScript',
  claims: (path) => path.endsWith('.prs'),
  summarise(file) {
    if (baseName(file.path) === SETTINGS_FILE) return summariseSettings(file);
    return file.path.endsWith('.md') ? summariseMarkdown(file) : summariseScript(file);
  },
  link,
  derive: evaluate,
  check,
  resolve,
  projectOf: (source) => projectOf(source).root,
  standaloneRoot(path, exists) {
    let nearest: string | undefined;
    for (let below = path, folder; (folder = folderOf(below)).length < below.length; below = folder) {
      if (exists(childPath(folder, SETTINGS_FILE))) return folder;
      if (baseName(folder) === '.promptscript') nearest ??= folderOf(folder);
    }
    return nearest ?? folderOf(path);
  },
  authoring,
  shipping,
};
