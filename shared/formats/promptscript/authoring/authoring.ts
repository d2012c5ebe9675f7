import { replace } from '../../../text/change';
import { childPath, folderOf } from '../../../text/paths';
import type { Authoring } from '../../authoring';
import type { Facts } from '../model/evaluate';
import type { Script, ScriptSummary } from '../summary';
import { complete } from './complete';
import { type Cursor, cursorAt, treeOf } from './cursor';
import { explain } from './explain';
import { moveToName, objectTo, restate } from './names';
import { outline } from './outline';
import { signatureAt } from './parameters';
import { alternatives, spell } from './paths';
import { extract, inline, remove, scaffold } from './restructure';

const SKILLS_FOLDER = '.promptscript/skills';

function atCursor<T>(answer: (cursor: Cursor) => T | undefined) {
  return (source: Script, offset: number) => {
    const cursor = cursorAt(source, offset);
    return cursor && answer(cursor);
  };
}

export const authoring: Authoring<ScriptSummary, Facts> = {
  complete: atCursor(complete),
  explain: atCursor(explain),
  signature: atCursor(signatureAt),
  outline(source) {
    const tree = treeOf(source);
    return tree ? outline(tree) : [];
  },
  spell,
  rewrite: (_source, { reference }, written) => replace(reference, written),
  remove,
  alternatives,
  objectTo,
  moveToName,
  restate,
  pathIn: (project, name, origin) =>
    childPath(origin === undefined ? childPath(project, SKILLS_FOLDER) : folderOf(origin), `${name}.prs`),
  scaffold,
  extract,
  inline,
};
