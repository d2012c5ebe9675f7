import ignore, { type Ignore } from 'ignore';
import type { Config } from '../config/config';
import { folderOf, relativePath } from '../text/paths';
import type { Source } from '../workspace/source';

const matchers = new WeakMap<Config, { names: Ignore; paths: Ignore }>();

/** Whether `build.fragments` names a skill. An entry with a slash or a dot is a path, and any other a name. */
export function isFragment({ config, path }: Source, name: string): boolean {
  if (config.buildFragments.length === 0 || config.path === undefined) return false;
  let matcher = matchers.get(config);
  if (!matcher) {
    const matching = (isPath: boolean) =>
      ignore({ ignoreCase: false, allowRelativePaths: true }).add(
        config.buildFragments
          .filter((entry) => /[/.]/.test(entry) === isPath)
          .map((entry) => entry.replace(/^\.\//, '/')),
      );
    matchers.set(config, (matcher = { names: matching(false), paths: matching(true) }));
  }
  return (
    (name !== '' && matcher.names.ignores(name)) || matcher.paths.ignores(relativePath(folderOf(config.path), path))
  );
}
