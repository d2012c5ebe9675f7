import { quote } from '../diagnostics/fault';
import type { Change } from '../text/change';
import { folderOf, isWithin } from '../text/paths';
import type { Entry } from '../workspace/entries';
import type { Source } from '../workspace/source';
import { repairsFor } from './moves';
import { objectToNamesake, objectToPath } from './names';

/** Its message is for the user. */
export class Refused extends Error {}

/** The skill whose name a rename would change. Throws `Refused` for a file that has to keep its name. */
export function renameable(named: Source): Source {
  // A SKILL.md that PromptScript imports still follows the rules of its own format.
  const skill = named.index.ownerOf(named.file) ?? named;
  const { from } = skill.format.authoring.moveToName(skill, skill.summary.name);
  if (skill.summary.role !== 'skill') throw new Refused(`${skill.file.name} works only under that name.`);
  if (!skill.index.tree.find(from)?.parent)
    throw new Refused("This skill's folder is the workspace. Open the folder above it to rename the skill.");
  const link = linkBrokenByMoving(skill, from);
  if (link !== undefined) throw new Refused(`${link} is a link to this skill, and no rename can change a link.`);
  return skill;
}

function linkBrokenByMoving({ index: { tree } }: Source, path: string): string | undefined {
  const realPath = tree.realPathOf(path) ?? path;
  const leadsIn = (link: Entry) => link.kind !== 'blocked' && isWithin(realPath, link.realPath);
  const link = [...tree.links].find((link) => leadsIn(link) && !link.path.startsWith(`${path}/`));
  return link && tree.label(link.path);
}

/** Changes a skill's file or folder, the name that it states, and every include of it. Throws `Refused`. */
export function rename(named: Source, name: string): Change {
  const skill = renameable(named);
  const { index, format } = skill;
  if (name === skill.summary.name) return {};
  const move = format.authoring.moveToName(skill, name);
  const objection =
    format.authoring.objectTo(name) ??
    objectToNamesake(index, format, folderOf(move.from), name) ??
    objectToPath(index, move.to, move.from);
  if (objection !== undefined) throw new Refused(`Cannot rename to ${quote(name)}. ${objection}`);
  return { edits: repairsFor(index, [move]), moves: [move] };
}
