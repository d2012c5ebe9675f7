// A file's name, and the places where the file states it.
import { rewriteScalar } from '../../../frontmatter/edits';
import { readFrontmatter } from '../../../frontmatter/frontmatter';
import { valueAt } from '../../../frontmatter/yaml-node';
import { type Edit, type Move, replace } from '../../../text/change';
import { baseName, childPath, folderOf, stemOf } from '../../../text/paths';
import { objectToFileName } from '../../restructure';
import { SKILL_FILE } from '../../shipping';
import { nameOfFile } from '../markdown';
import { Literal } from '../model/literal';
import { isList, Table } from '../model/value';
import type { Script, Statement } from '../summary';
import { RESERVED_WORDS } from '../syntax/reader';
import { isIdentifier, spellKey } from '../syntax/spelling';
import { blocksOf, fieldNamed, fieldsOf, metaOf, type Name, type Tree } from '../syntax/tree';
import { aliasesOf, targetOf } from '../summarise';
import { treeOf } from './cursor';

export function objectTo(name: string): string | undefined {
  if (RESERVED_WORDS.has(name)) return 'PromptScript reserves this word.';
  if (!isIdentifier(name)) return 'Use ASCII letters, digits, hyphens and underscores, starting with a letter.';
  return objectToFileName(name);
}

export function moveToName({ path }: Script, name: string): Move {
  const from = baseName(path) === SKILL_FILE ? folderOf(path) : path;
  const extension = from === path ? baseName(path).slice(stemOf(path).length) : '';
  return { from, to: childPath(folderOf(from), name + extension) };
}

/** An id or a skill that was never named like the file was named so on purpose, and stays. */
export function restate(source: Script, path: string): Edit[] {
  const text = source.text();
  const [before, name] = [source.summary.name, nameOfFile(path)];
  if (name === before) return [];
  const tree = treeOf(source);
  if (!tree) {
    const stated = valueAt(readFrontmatter(text, 'strict').fields, 'name');
    return stated?.kind === 'scalar' && stated.text === before ? [rewriteScalar(text, stated, name)] : [];
  }

  const id = fieldNamed(metaOf(tree), 'id')?.value;
  const { nameSpan } = source.summary;
  const ids = id && nameSpan && text.slice(nameSpan.start, nameSpan.end) === before ? [id] : [];
  const isFree = isIdentifier(name) && !source.facts.program.table('skills')?.fields.has(name);
  const keys = isFree && !isSharedName(source, before) ? skillKeysIn(tree).filter((key) => key.text === before) : [];
  return [...ids, ...keys].map((span) => {
    const quote = text.charAt(span.start);
    return replace(span, /["']/.test(quote) && isIdentifier(name) ? quote + name + quote : spellKey(name));
  });
}

/** Wherever the file names a skill in order to define or change it. */
function skillKeysIn(tree: Tree): Name[] {
  const aliases = aliasesOf(tree);
  return blocksOf(tree).flatMap((block) => {
    const [first, skill] = targetOf(block, aliases);
    return first?.text !== 'skills' ? [] : (skill ?? fieldsOf(block.body).map(({ key }) => key));
  });
}

/** Whether other files know a skill by this name, so that changing it here alone would change what they resolve to. */
function isSharedName(source: Script, skill: string): boolean {
  const merges = (file: Script, other: Script) =>
    file.links.some(({ reference, target }) => target === other && reference.kind !== 'phase');
  const isBrought = source.links.some(
    ({ reference, target }) => reference.kind !== 'phase' && target?.facts.program.table('skills')?.fields.has(skill),
  );
  const holders = new Set([source]);
  for (const holder of holders) {
    for (const includer of holder.includers as ReadonlySet<Script>) {
      const isMerged = merges(includer, holder);
      const { statements, references } = includer.summary;
      if ([...(isMerged ? statements : []), ...references].some((statement) => mentions(statement, skill))) return true;
      if (isMerged) holders.add(includer);
    }
  }
  return isBrought;
}

function mentions(statement: Statement, skill: string): boolean {
  if ('written' in statement) {
    return statement.arguments.some(
      ({ value }) => isList(value) && value.some((item) => item instanceof Literal && item.value === skill),
    );
  }
  const { block, path, value } = statement;
  return (
    block === 'skills' && (path.length > 0 ? path[0] === skill : value instanceof Table && value.fields.has(skill))
  );
}
