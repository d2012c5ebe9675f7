// Small valid files of each format. Each helper returns `{ [path]: text }`, to be spread into a workspace.

const list = (includes) => (includes.length > 0 ? `includes: [${includes.join(', ')}]\n` : '');

export function skillr(slug, includes = [], body = `Body of ${slug}.`) {
  return { [`.skillr/skills/${slug}.md`]: `---\nid: ${slug}\nname: ${slug}\n${list(includes)}---\n\n${body}\n` };
}

export function agentSkill(slug, includes = [], body = `Body of ${slug}.`) {
  const header = `name: ${slug}\ndescription: About ${slug}.\n${list(includes)}`;
  return { [`skills/${slug}/SKILL.md`]: `---\n${header}---\n\n${body}\n` };
}

const asPath = (name, extension = '') => (/[./]/.test(name) ? name : `./${name}${extension}`);

export function prompt(name, includes = [], body = `Body of ${name}.`) {
  const header = `id: ${name}\nschema_version: 1\n${list(includes.map((name) => asPath(name, '.md')))}`;
  return { [`prompts/${name}.md`]: `---\n${header}---\n\n# System instructions\n\n${body}\n` };
}

export function script(name, includes = [], body = `Body of ${name}.`) {
  const uses = includes.map((name) => `  @use ${asPath(name)}\n`).join('');
  const skill = `  ${name}: {\n    description: "About ${name}."\n    content: """\n      ${body}\n    """\n  }\n`;
  return { [`scripts/${name}.prs`]: `@meta { id: "${name}" syntax: "1.1.0" }\n\n@skills {\n${skill}${uses}}\n` };
}

/** `file` makes a skill, `path` says where it lies, and `written` how a sibling includes it. */
export const FORMATS = [
  { title: 'Skillr', file: skillr, written: (name) => name },
  { title: 'Agent Skills', file: agentSkill, written: (name) => name },
  { title: 'PromptOpsKit', file: prompt, written: (name) => asPath(name, '.md') },
  { title: 'PromptScript', file: script, written: (name) => asPath(name) },
].map((format) => ({ ...format, path: (name) => Object.keys(format.file(name))[0] }));

/** Puts the cursor at the start of a word in a file: its first occurrence, or its last one among the includes. */
export function withCursor(file, word, which = 'first') {
  const [[path, text]] = Object.entries(file);
  const at =
    which === 'first' ? text.indexOf(word) : Math.max(text.lastIndexOf(`${word}]`), text.lastIndexOf(`${word}\n}`));
  return { [path]: `${text.slice(0, at)}$0${text.slice(at)}` };
}
