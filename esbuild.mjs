import { readFileSync } from 'node:fs';
import { build, context } from 'esbuild';
import { writeNotices } from './scripts/notices.mjs';

const watching = process.argv.includes('--watch');
const debugging = watching || process.argv.includes('--debug');

/** gray-matter's stock engines are `eval` and an old YAML dialect. We bring our own, so neither is shipped. */
const withoutStockEngines = {
  name: 'without-stock-engines',
  setup(bundler) {
    bundler.onLoad({ filter: /gray-matter[\\/]lib[\\/]engines\.js$/ }, () => ({ contents: 'module.exports = {};' }));
  },
};

/**
 * In Node.js 20, an object literal that starts with a spread gets a new hidden class each time. js-yaml makes its
 * parser's state so, which defeats every inline cache in the parser. A plain property in front changes nothing else.
 */
const withOneParserShape = {
  name: 'with-one-parser-shape',
  setup(bundler) {
    bundler.onLoad({ filter: /js-yaml\.mjs$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(/const state = \{(?=\s*\.\.\.DEFAULT_PARSER)/, '$& filename: "",'),
    }));
  },
};

const common = { bundle: true, minify: !debugging, sourcemap: debugging, metafile: true, logLevel: 'warning' };

const node = {
  ...common,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  outdir: 'dist',
  plugins: [withoutStockEngines, withOneParserShape],
};

const bundles = [
  { ...node, entryPoints: { extension: 'client/extension.ts' }, external: ['vscode'] },
  {
    ...node,
    entryPoints: {
      api: 'server/api.ts',
      build: 'server/cli/build.ts',
      cli: 'server/cli/main.ts',
      server: 'server/lsp/main.ts',
      tokenizer: 'server/tokenizer.ts',
    },
  },
  {
    ...common,
    entryPoints: [
      { out: 'graph', in: 'client/pages/graph/main.ts' },
      { out: 'graph', in: 'client/pages/graph/graph.css' },
      { out: 'rendered', in: 'client/pages/rendered.ts' },
      { out: 'rendered', in: 'client/pages/rendered.css' },
    ],
    target: 'es2023',
    outdir: 'dist/pages',
  },
];

if (watching) await Promise.all(bundles.map(async (options) => (await context(options)).watch()));
else writeNotices(await Promise.all(bundles.map((options) => build(options))), 'dist/THIRD-PARTY-NOTICES.txt');
