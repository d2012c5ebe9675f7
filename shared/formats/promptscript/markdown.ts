// A Markdown file as the target of a directive: one skill.
import { readFrontmatter } from '../../frontmatter/frontmatter';
import { spanOf } from '../../frontmatter/fields';
import { itemsAt, textAt, valueAt, type YamlNode } from '../../frontmatter/yaml-node';
import { baseName, folderOf, stemOf } from '../../text/paths';
import { detach, trimSpan } from '../../text/span';
import type { FileText } from '../format';
import { SKILL_FILE } from '../shipping';
import { type Home, Literal } from './model/literal';
import { Table, type Value } from './model/value';
import { summariseScript } from './summarise';
import { blankSummary, type Definition, NONE, type ScriptSummary } from './summary';

const FENCE_OR_IDENTITY = /^(?:[ \t]*(`{3,}|~{3,})|\uFEFF?@identity\b)/gm;
/** Tools are separated by commas or spaces, except within parentheses: `Bash(git add:*)`. */
const TOOL = /[^\s,(]+(?:\([^()]*\))?/g;

export function nameOfFile(path: string): string {
  return baseName(path) === SKILL_FILE ? baseName(folderOf(path)) : stemOf(path);
}

export function summariseMarkdown(file: FileText): ScriptSummary {
  const { path, text } = file;
  if (isScript(text)) return summariseScript(file);
  const { fields, head, fault } = readFrontmatter(text, 'strict');
  const home: Home = { source: undefined };
  const body = trimSpan(text, head.length, text.length);
  const stated = valueAt(fields, 'name');
  const description = valueAt(fields, 'description');
  const tools = valueAt(fields, 'allowed-tools');

  const skill = new Map<string, Value>();
  if (description?.kind === 'scalar')
    skill.set('description', new Literal(home, text, description, 'word', description.text));
  if (tools) skill.set('allowedTools', toolsOf(fields));
  skill.set('content', new Literal(home, text, body, 'markdown'));
  const value = new Table(new Map([[textAt(fields, 'name') ?? detach(stemOf(path)), new Table(skill)]]));
  const skills: Definition = { kind: 'block', block: 'skills', path: NONE, value, phases: NONE, writes: NONE, ...body };
  return {
    ...blankSummary(detach(nameOfFile(path)), home),
    nameSpan: stated && spanOf(stated),
    description: textAt(fields, 'description'),
    faults: fault ? [fault] : NONE,
    size: body.end - body.start,
    statements: [skills],
    isUnnamed: !stated,
  };
}

function toolsOf(fields: YamlNode): string[] {
  const listed = itemsAt(fields, 'allowed-tools').flatMap((item) => (item.kind === 'scalar' ? item.text : []));
  return textAt(fields, 'allowed-tools')?.match(TOOL) ?? listed;
}

/** Whether a line starts with `@identity` outside code fences. */
export function isScript(text: string): boolean {
  if (!text.includes('@identity')) return false;
  let open: string | undefined;
  for (const [, fence] of text.matchAll(FENCE_OR_IDENTITY)) {
    if (open === undefined && fence === undefined) return true;
    if (open === undefined) open = fence;
    else if (fence?.startsWith(open)) open = undefined;
  }
  return false;
}
