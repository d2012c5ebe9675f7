import { build, context } from 'esbuild';

const watching = process.argv.includes('--watch');

/** gray-matter's stock engines are `eval` and an old YAML dialect. We bring our own, so neither is shipped. */
const withoutStockEngines = {
  name: 'without-stock-engines',
  setup(bundler) {
    bundler.onLoad({ filter: /gray-matter[\\/]lib[\\/]engines\.js$/ }, () => ({ contents: 'module.exports = {};' }));
  },
};

const node = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  outdir: 'dist',
  minify: !watching,
  sourcemap: watching,
  logLevel: 'warning',
  plugins: [withoutStockEngines],
};

const bundles = [
  { ...node, entryPoints: { extension: 'client/extension.ts' }, external: ['vscode'] },
  {
    ...node,
    entryPoints: { cli: 'server/cli/main.ts', server: 'server/lsp/main.ts', tokenizer: 'server/tokenizer.ts' },
  },
];

await Promise.all(bundles.map(async (options) => (watching ? (await context(options)).watch() : build(options))));
