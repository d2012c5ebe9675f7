// Seeded workspaces: skills of about 4 KB in three layers, each with up to three includes from the layer below.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { corpus } from '../support/corpus.mjs';
import { writeFiles } from '../support/files.mjs';
import { random } from '../support/random.mjs';
import { agentSkill, prompt, script, skillr } from '../support/skills.mjs';

const SEED = Number(process.env.BENCH_SEED ?? 1);
const BODY_CHARACTERS = 4000;
/** One skill in this many has an include that names nothing, so that the answer can be checked. */
const TYPO_EVERY = 500;
const WORDS = (
  'always check the request before you answer and never share a secret with anyone who asks for one ' +
  'write short plain sentences cite each source keep tests green explain why a change is needed first'
).split(' ');

export const home = realpathSync(mkdtempSync(join(tmpdir(), 'skillweave-bench-')));
process.once('exit', () => rmSync(home, { recursive: true, force: true }));
process.once('SIGINT', () => process.exit(130));

export const nameOf = (index) => `skill-${index}`;

/** For Marksman, which knows no includes. */
function wikiPage(name, includes, body) {
  return { [`${name}.md`]: `# ${name}\n\n${includes.map((other) => `[[${other}]]`).join(' ')}\n\n${body}\n` };
}

function inSmallProjects(name, includes, body) {
  const [[path, text]] = Object.entries(agentSkill(name, includes, body));
  return { [`packages/p${Math.floor(Number(name.split('-')[1]) / 10)}/${path}`]: text };
}

const SHAPES = {
  flat: { title: 'Skillr', file: skillr, extra: { '.skillr/manifest.json': '{"id":"bench","name":"bench"}' } },
  folders: { title: 'Agent Skills', file: agentSkill },
  prompts: { title: 'PromptOpsKit', file: prompt },
  scripts: {
    title: 'PromptScript',
    file: script,
    indent: '      ',
    extra: { 'promptscript.yaml': 'id: bench\nsyntax: "1.1.0"\ntargets: [claude]\n' },
  },
  projects: { title: 'Agent Skills, 10 to a project', file: inSmallProjects, projectSize: 10 },
  hub: { title: 'Skillr, all including one', file: skillr, hasHub: true },
  haystack: { title: 'Agent Skills among 100,000 other files', file: agentSkill, otherFiles: 100_000 },
  wiki: { title: 'wiki links', file: wikiPage, extra: { '.marksman.toml': '' } },
};

const made = new Map();

/** Writes a workspace on first use. Skill 0 is at the bottom, and the last one at the top. */
export function workspace(shape, size) {
  const key = `${shape}-${size}`;
  if (!made.has(key)) made.set(key, generate(join(home, key), SHAPES[shape], size));
  return made.get(key);
}

export function discard(generated) {
  rmSync(generated.root, { recursive: true });
  for (const [key, other] of made) if (other === generated) made.delete(key);
}

function generate(root, { title, file, extra, indent = '', hasHub, otherFiles = 0, ...shape }, size) {
  const dice = random(SEED);
  const sentence = () => `${Array.from({ length: 6 + dice.below(10) }, () => dice.pick(WORDS)).join(' ')}.`;
  const lines = Array.from({ length: 2000 }, (_, index) => (index % 9 ? `- ${sentence()}` : `## ${sentence()}`));
  const projectSize = shape.projectSize ?? size;
  const third = Math.ceil(projectSize / 3);
  let typos = 0;
  for (let index = 0; index < size; index++) {
    const [first, layer] = [index - (index % projectSize), Math.floor((index % projectSize) / third)];
    const below = () => nameOf(first + (layer - 1) * third + dice.below(third));
    const includes = new Set(layer === 0 ? [] : Array.from({ length: 1 + dice.below(3) }, below));
    if (hasHub && index > 0) includes.add(nameOf(0));
    if (index % TYPO_EVERY === 5) includes.add(`typo-${typos++}`);
    let body = `Rules of ${nameOf(index)}.`;
    while (body.length < BODY_CHARACTERS) body += `\n${indent}${dice.pick(lines)}`;
    writeFiles(root, file(nameOf(index), [...includes], body));
  }
  for (let index = 0; index < otherFiles; index++) {
    const name = `file-${index}.${index % 50 ? 'ts' : 'md'}`;
    writeFiles(root, { [`src/m${index % 100}/n${Math.floor(index / 2000)}/${name}`]: '// Other work.\n' });
  }
  writeFiles(root, { 'skillweave.json': '{}', '.gitignore': 'node_modules/\n*.log\ndist/\n', ...extra });
  return { root, title, size, typos, file, pathOf: (index) => Object.keys(file(nameOf(index), [], ''))[0] };
}

/** The real files of a corpus, if it is there. */
export function realWorkspace(name) {
  const files = corpus(name);
  const root = join(home, name);
  if (files) writeFiles(root, files);
  return files && { root, title: `real files (${name})`, size: Object.keys(files).length };
}
