// The words that have a meaning in the language, and what completion and hover say of them.
import { BOOLEAN, type Fields, fields } from '../../../frontmatter/fields';

export const STATEMENTS = fields({
  meta: ['The id, syntax version and parameters of this file. It comes first.'],
  skills: ['Skills by name. A @use here gives every one of them a phase.'],
  use: ['At the top of a file, merges in the blocks of another. In @skills or in a skill, adds a phase.'],
  inherit: ['Starts from the blocks of another file. Where values conflict, this file wins.'],
  extend: ['Merges into a block or a part of one, and appends to its text.'],
  override: ['Replaces a block or a part of one. Statements then apply in source order.'],
  knowledge: ['Reference material. In a phase, it becomes the section "Knowledge".'],
  restrictions: ['What must not be done. In a phase, it becomes the section "Restrictions".'],
  standards: ['Conventions to follow. In a phase, it becomes the section "Standards".'],
  context: ["Facts about the project. A phase's are merged into those of its parent."],
  identity: ['Who the assistant is. Ignored in a phase.'],
  guards: ['Rules for files that match a pattern. Ignored in a phase.'],
  shortcuts: ['Slash commands. Ignored in a phase.'],
  commands: ['Another name for @shortcuts.'],
  agents: ['Subagents by name. Ignored in a phase.'],
});

const META = fields({
  id: ['The name of this file.'],
  syntax: ['The version of the language. From "1.5.0" on, statements apply in source order.'],
  params: ['What importers can pass, each as name: type. "?" after the name, or "= value", makes one optional.'],
});

const SKILL = fields({
  description: ["What the skill does and when to use it. A phase's is not passed on."],
  content: ['The instructions. Phases follow them.'],
  allowedTools: ["The tools that the skill may use. Its phases' are added, without repeats."],
  references: ["Files that go with the skill. Its phases' are appended."],
  requires: ["The skills that this one needs. Its phases' are added, without repeats."],
  inputs: ["What the skill takes. Its first phase's replace them."],
  outputs: ["What the skill returns. Its last phase's replace them."],
  trigger: ["When the skill starts. A phase's is not passed on."],
  userInvocable: ['Whether users can call the skill as a slash command.', BOOLEAN],
  disableModelInvocation: ['Whether the model is kept from starting the skill by itself.', BOOLEAN],
  context: ['"fork" runs the skill in a context of its own. This is not the @context block.'],
  agent: ['The kind of agent that runs the skill.'],
  scripts: ['Programs that go with the skill.'],
  examples: ['Sample inputs with their outputs.'],
  params: ['The arguments that the skill takes when it is called.'],
  sealed: ['The properties that @extend and @override may not replace, or true for all.'],
});

/** The known keys within the braces that these keys lead to. */
export function fieldsAt([block, ...below]: readonly string[]): Fields | undefined {
  if (block === 'meta' && below.length === 0) return META;
  return block === 'skills' && below.length === 1 ? SKILL : undefined;
}
