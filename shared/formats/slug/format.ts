import type { Format } from '../format';
import { slugAuthoring } from './authoring';
import { check } from './check';
import type { Dialect, SlugSummary } from './dialect';
import type { Extents } from './extent';
import { link, projectPath } from './link';
import { resolve } from './resolve';
import { slugShipping } from './shipping';
import { summarise } from './summarise';

export function slugFormat(dialect: Dialect): Format<SlugSummary, Extents> {
  return {
    id: dialect.id,
    title: dialect.title,
    claims: (path) => dialect.claims(path),
    recognises: (path, text) => dialect.recognises?.(path, text) ?? false,
    summarise: (file) => summarise(dialect, file),
    link: (source, lookup) => link(dialect, source, lookup),
    // Depth is limited, so extents are filled in from the top as they are needed.
    derive: () => ({}),
    check: (source) => check(dialect, source),
    keepsFaultsLocal: true,
    resolve: (source, options) => resolve(dialect, source, options),
    projectOf: ({ path }) => projectPath(dialect, path),
    standaloneRoot: (path) => projectPath(dialect, path),
    authoring: slugAuthoring(dialect),
    shipping: slugShipping(dialect),
  };
}
