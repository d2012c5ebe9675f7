// A user, a disk and git, acting at random on a small workspace of all four formats.
import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { renameSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { random } from '../support/random.mjs';

const NAMES = ['a', 'b', 'c', 'd'];
export const TOP_FOLDERS = ['one', 'two'];

export class World {
  /** Unsaved text by real path. */
  buffers = new Map();
  /** Paths that have changed, and that the watcher has yet to report. */
  unreported = [];
  #stamp = 0;

  /** `editor` has `edit(path, text)`, with no text for closing, and `changed(paths)`. */
  constructor(root, seed, editor) {
    Object.assign(this, { root, editor, random: random(seed) });
    for (const folder of TOP_FOLDERS) mkdirSync(join(root, folder), { recursive: true });
    for (let count = 0; count < 40; count++) this.write();
    this.unreported = [];
  }

  act() {
    const { write, type, save, close, remove, move, link, report } = this;
    this.random
      .pick([write, write, write, type, type, type, save, close, remove, move, link, report, report])
      .call(this);
  }

  write() {
    const [path, text] = this.#someFile();
    this.#change([path], () => writeFileSync(path, text));
  }

  type() {
    const [path, text] = this.#someFile();
    if (!/\.(md|prs)$/.test(path) || !statOf(path)?.isFile()) return;
    this.buffers.set(realpathSync(path), text);
    this.editor.edit(realpathSync(path), text);
  }

  save() {
    const [path, text] = this.random.pick([...this.buffers]) ?? [];
    if (path) this.#change([path], () => writeFileSync(path, text));
  }

  close(path = this.random.pick([...this.buffers.keys()])) {
    if (this.buffers.delete(path)) this.editor.edit(path, undefined);
  }

  /** An open file can be deleted under the editor, which keeps its buffer. */
  remove() {
    const path = this.#somePath();
    if (lstatOf(path)) this.#change([path], () => rmSync(path, { recursive: true }));
  }

  move() {
    const [from, to] = this.#twoAlike();
    if (lstatOf(from) && !lstatOf(to)) this.#change([to, from], () => renameSync(from, to));
  }

  link() {
    const [target, path] = this.#twoAlike();
    const isOverBuffer = [...this.buffers.keys()].some((open) => `${open}/`.startsWith(`${path}/`));
    if (!lstatOf(path) && !isOverBuffer && this.random.chance(0.3))
      this.#change([path], () => symlinkSync(relative(dirname(path), target), path));
  }

  report() {
    this.editor.changed(this.unreported.splice(0));
  }

  /** Every file that is, or is open. */
  files() {
    const saved = readdirSync(this.root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    return [...new Set([...saved.map(({ parentPath, name }) => join(parentPath, name)), ...this.buffers.keys()])];
  }

  describe() {
    const textOf = (path) => this.buffers.get(path) ?? readFileSync(path, 'utf8');
    return this.files().map((path) => `${relative(this.root, path)}: ${JSON.stringify(textOf(path))}`);
  }

  /** Like a real watcher, reports only real paths, and of new folders only the topmost. */
  #change(paths, action) {
    const reported = paths.map((path) => {
      let top = path;
      while (!existsSync(dirname(top))) top = dirname(top);
      return join(realpathSync(dirname(top)), relative(dirname(top), top));
    });
    try {
      mkdirSync(dirname(paths[0]), { recursive: true });
      action();
      if (existsSync(paths[0])) reported.push(realpathSync(paths[0]));
    } catch (error) {
      // The dice can ask for a file below a broken link, or a folder inside itself.
      if (!error.syscall) throw error;
    }
    this.unreported.push(...reported);
  }

  #somePath(path = this.#someFile()[0], levels = this.random.pick([0, 0, 0, 1, 2])) {
    const above = dirname(path);
    return levels === 0 || dirname(above) === this.root ? path : this.#somePath(above, levels - 1);
  }

  #twoAlike() {
    const [kind, levels] = [this.random.below(4), this.random.pick([0, 0, 1, 2])];
    return [0, 1].map(() => this.#somePath(this.#someFile(kind)[0], levels));
  }

  #someFile(kind = this.random.pick([0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5])) {
    const { pick, chance, below } = this.random;
    const name = pick(NAMES);
    const some = (spell) => Array.from({ length: below(3) }, () => spell(pick(NAMES)));
    const pathTo = (extension) => (other) => `${pick(['./', './', './sub/', '../'])}${other}${extension}`;
    const body = chance(0.1) ? '' : `Text ${this.#stamp++} {{x}}`;
    const slugs = `includes: [${some(String).join(', ')}${chance(0.05) ? '' : ']'}`;
    const paths = chance(0.6) ? `includes: [${some(pathTo('.md')).join(', ')}]\n` : '';
    const inputs = chance(0.3) ? `context: { inputs: [${pick(['x', 'y'])}] }\n` : '';
    const section = chance(0.8) ? `# System instructions\n${body}` : '';
    const uses = some((other) => `@use ${pathTo('')(other)}${chance(0.3) ? '(x: "v")' : ''}\n`).join('');
    const params = chance(0.3) ? 'params: { x: string }' : '';
    const parent = chance(0.15) ? `${pick(['@inherit', '@use'])} ${pathTo('')(pick(NAMES))}\n` : '';
    const [path, text] = [
      [
        `.skillr/skills/${name}${pick(['.md', '.md', '/skill.md'])}`,
        `---\nid: ${name}\nname: N\n${slugs}\n---\n${body}`,
      ],
      [`skills/${name}/SKILL.md`, `---\nname: ${name}\ndescription: D\n${slugs}\n---\n${body}`],
      [
        `prompts/${pick(['', 'sub/'])}${name}.md`,
        `---\n${chance(0.9) ? 'id: p\n' : ''}${paths}${inputs}---\n${section}`,
      ],
      [
        `scripts/${pick(['', 'sub/'])}${name}.prs`,
        `@meta { id: "${name}" syntax: "1.1.0" ${params} }\n${parent}@skills {\n${name}: { description: "D" content: """${body}""" }\n${uses}}`,
      ],
      [`prompts/${pick(['', 'sub/'])}defaults.md`, `---\n${paths}${inputs}---\n${section}`],
      pick([
        ['.gitignore', pick(['', 'a*', 'sub/', 'skills/'])],
        ['skillweave.json', pick(['{', '{"exclude":["b*"]}', '{"severity":{"include-cycle":"off"},"tokenBudget":5}'])],
      ]),
    ][kind];
    return [join(this.root, pick(TOP_FOLDERS), path), text];
  }
}

function orNothing(look) {
  return (path) => {
    try {
      return look(path);
    } catch {
      return undefined;
    }
  };
}
const [statOf, lstatOf] = [statSync, lstatSync].map(orNothing);
