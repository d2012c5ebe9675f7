import { spanOf } from '../../../frontmatter/fields';
import type { OutlineItem } from '../../authoring';
import { type BlockNode, type Entry, isObject, type Tree, type UseNode, type ValueNode } from '../syntax/tree';
import { aliasesOf, targetOf } from '../summarise';

export function outline(tree: Tree): OutlineItem[] {
  const aliases = aliasesOf(tree);
  return tree.statements.flatMap((statement) => {
    if (!('body' in statement)) return outlineUse(statement);
    const target = targetOf(statement, aliases);
    return outlineBlock(statement, target.length === 1 && target[0]?.text === 'skills');
  });
}

function outlineBlock(block: BlockNode, holdsSkills: boolean): OutlineItem {
  const { kind, target, body } = block;
  const keyword = kind === 'extend' || kind === 'override' ? `${kind} ` : '';
  return {
    name: `@${keyword}${target.map(({ text }) => text).join('.')}`,
    kind: 'block',
    span: spanOf(block),
    nameSpan: { start: block.start, end: (target.at(-1) ?? block).end },
    children: outlineValue(body, holdsSkills),
  };
}

function outlineValue(value: ValueNode | undefined, holdsSkills: boolean): OutlineItem[] {
  return isObject(value) ? value.entries.flatMap((entry) => outlineEntry(entry, holdsSkills)) : [];
}

function outlineEntry(entry: Entry, isSkill: boolean): OutlineItem[] {
  if ('path' in entry) return outlineUse(entry);
  if (entry.kind !== 'field') return [];
  const { key, value } = entry;
  // Editors reject a symbol whose name is blank.
  const name = key.text.trim() || '""';
  const kind = isSkill && isObject(value) ? 'skill' : 'field';
  return [{ name, kind, span: spanOf(entry), nameSpan: spanOf(key), children: outlineValue(value, false) }];
}

function outlineUse(use: UseNode): OutlineItem[] {
  const { kind, path, alias } = use;
  if (!path) return [];
  const name = `@${kind} ${path.text}${alias ? ` as ${alias.text}` : ''}`;
  return [{ name, kind: 'include', span: spanOf(use), nameSpan: spanOf(path), children: [] }];
}
