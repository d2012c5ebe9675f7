// Writing files and directives, and moving text between a skill and its phases.
import { faultsOfAll } from '../../../diagnostics/faults-of';
import { reachedFrom } from '../../../graph/reach';
import { OutputTooLarge } from '../../../resolve/too-large';
import { applyEdits, type Edit, insert, replace } from '../../../text/change';
import { stemOf } from '../../../text/paths';
import { lineEndOf, type Span } from '../../../text/span';
import type { Authoring, Restructuring } from '../../authoring';
import { cutSelection } from '../../restructure';
import { projectOf } from '../link';
import { PASSED_ON } from '../model/compose';
import { Evaluation, isDamaged } from '../model/evaluation';
import { load } from '../model/imports';
import { INSTRUCTIONS_HEADING, sectionsOf } from '../model/phase-text';
import { Joined } from '../model/rope';
import { selectSkill, skillNames, stringOf } from '../model/value';
import { Work } from '../model/work';
import type { Script, ScriptLink } from '../summary';
import { parse } from '../syntax/parser';
import { INDENT, indentAt, removeEntry, spellKey, spellText } from '../syntax/spelling';
import { decodeString, dedent, encodeString } from '../syntax/strings';
import { type BlockNode, blocksOf, type FieldNode, fieldNamed, fieldsOf, type Tree, usesIn } from '../syntax/tree';
import { treeOf, useOf } from './cursor';
import { spellFile } from './paths';

export function scaffold(path: string, body: string): string {
  const name = stemOf(path);
  const lines = [
    '@meta {',
    `  id: ${encodeString(name)}`,
    '  syntax: "1.1.0"',
    '}',
    '',
    '@skills {',
    `  ${spellKey(name)}: {`,
    `    description: ${encodeString(name)}`,
    `    content: ${spellText(body, '    ', lineEndOf(body))}`,
    '  }',
    '}',
    '',
  ];
  return lines.join(lineEndOf(body));
}

export function remove(source: Script, link: ScriptLink): Edit[] {
  const text = source.text();
  const use = useOf(parse(text), link);
  return use ? [removeEntry(text, use)] : [];
}

interface Defined {
  readonly block: BlockNode;
  readonly skill: FieldNode;
}

function skillsIn(tree: Tree): Defined[] {
  return blocksOf(tree)
    .filter(({ kind, target }) => kind === 'block' && target[0].text === 'skills')
    .flatMap((block) => fieldsOf(block.body).map((skill) => ({ block, skill })));
}

const namesOfSkills = ({ facts }: Script) => skillNames(facts.program.table('skills'));

/** The selection becomes the skill's first phase. */
export const extract: Authoring<Script['summary'], Script['facts']>['extract'] = (source, selection, path) => {
  const text = source.text();
  const tree = isDamaged(source) ? undefined : treeOf(source);
  const written = spellFile(source.path, path, './', projectOf(source));
  if (!tree || written === undefined) return undefined;
  for (const { block, skill } of skillsIn(tree)) {
    const content = fieldNamed(skill.value, 'content');
    const inner = content?.value?.kind === 'text' ? content.value.inner : undefined;
    const cut = inner && cutSelection(text, inner, selection);
    if (!cut || !content || stemOf(path) === skill.key.text) continue;
    // Directly in @skills is the form that PromptScript's own compiler accepts, but there every skill gets the phase.
    const [inSkill] = usesIn([skill]);
    const isShared = namesOfSkills(source).length > 1 || source.facts.isPartial;
    const [first] = [...usesIn([block])].filter((use) => !isWithinOtherSkill(use, block, skill));
    const after = isShared || inSkill ? content : skill;
    const line = (at: Span) => lineEndOf(text) + indentAt(text, at.start);
    const canPrecede = first && (!isShared || first === inSkill);
    const directive = canPrecede
      ? insert(first.start, `@use ${written}${line(first)}`)
      : insert(after.end, `${line(after)}@use ${written}`);
    const edits = [cut.edit, directive];
    // What is left of the text can end in a quote, which would run into the closing ones.
    if (parse(applyEdits(text, edits)).faults.length > 0) return undefined;

    const start = text.indexOf(cut.body, selection.start);
    const body = dedent(`\n${indentAt(text, start)}${cut.body}`).replaceAll('\n', lineEndOf(text));
    const isLast = text.slice(start + cut.body.length, inner.end).trim() === '';
    return { edits, body, caveat: isLast ? undefined : 'moves it behind the text below' };
  }
  return undefined;
};

function isWithinOtherSkill({ start }: Span, block: BlockNode, skill: FieldNode): boolean {
  return fieldsOf(block.body).some((other) => other !== skill && other.start < start && start < other.end);
}

/** The phase's text goes to the end of the skill's own. */
export function inline(source: Script, link: ScriptLink): Restructuring | undefined {
  const text = source.text();
  const { reference } = link;
  const names = reference.skill === undefined ? namesOfSkills(source) : [reference.skill];
  const tree = reference.kind === 'phase' && names.length === 1 ? treeOf(source) : undefined;
  const { block, skill } = (tree && skillsIn(tree).findLast(({ skill }) => skill.key.text === names[0])) ?? {};
  if (!block || !skill?.value || reference.start < block.start || reference.end > block.end) return undefined;
  const added = textOfPhase(source, link);
  if (added === undefined) return undefined;

  const content = fieldNamed(skill.value, 'content');
  const eol = lineEndOf(text);
  let edit: Edit;
  if (content?.value && 'inner' in content.value) {
    const { kind, inner } = content.value;
    const own = (kind === 'text' ? dedent : decodeString)(text.slice(inner.start, inner.end));
    edit = replace(
      content.value,
      spellText([own, added].filter(Boolean).join('\n\n'), indentAt(text, content.start), eol),
    );
  } else {
    // A skill without content of its own may be inheriting some.
    if (content || source.links.some(({ reference }) => reference.kind !== 'phase')) return undefined;
    const indent = indentAt(text, skill.start) + INDENT;
    edit = insert(skill.value.start + 1, `${eol}${indent}content: ${spellText(added, indent, eol)}`);
  }
  const first = source.links.find(
    ({ reference: { kind, skill } }) => kind === 'phase' && (skill ?? names[0]) === names[0],
  );
  const caveat = first?.reference === reference ? undefined : 'moves it ahead of the phases above';
  return { edits: [edit, ...remove(source, link)], caveat };
}

/** Nothing where the phase is at fault, or brings more than text. */
function textOfPhase(source: Script, { reference, target }: ScriptLink): string | undefined {
  if (!target) return undefined;
  const below = [...reachedFrom([target])];
  const isComplete = below.every(({ links }) => links.every((link) => link.target));
  if (!isComplete || faultsOfAll([source, ...below]).some(({ severity }) => severity === 'error')) return undefined;
  try {
    const work = new Work();
    const loaded = load(new Evaluation(source, work), reference);
    const skill = loaded && selectSkill(loaded.program.table('skills'), loaded.stem)?.skill;
    if (!skill || loaded.program.table('context') || PASSED_ON.some((key) => skill.fields.has(key))) return undefined;
    const sections = sectionsOf(loaded.program, skill);
    return stringOf(new Joined(sections[0] === INSTRUCTIONS_HEADING ? sections.slice(1) : sections), work).trim();
  } catch (error) {
    if (error instanceof OutputTooLarge) return undefined;
    throw error;
  }
}
