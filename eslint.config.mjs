import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

const forbidImports = (message, ...group) => ({
  'no-restricted-imports': ['error', { patterns: [{ group, message }] }],
});

export default defineConfig(
  { ignores: ['dist', '.vscode-test', '.tools'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error', 'max-lines': ['error', 400] } },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
    },
  },
  {
    files: ['shared/**'],
    rules: forbidImports(
      'The engine knows neither the editor, nor a connection, nor the disk.',
      ...['vscode', 'vscode-languageclient*', 'vscode-languageserver', 'vscode-languageserver/*'],
      ...['fs', 'node:fs', 'node:fs/*', '**/client/*', '**/server/*'],
    ),
  },
  { files: ['server/**'], rules: forbidImports('The server runs without VS Code.', 'vscode', '**/client/*') },
  { files: ['client/pages/**'], rules: forbidImports('A page runs in a browser.', 'vscode', 'node:*') },
  // Playwright runs some of these tests' functions in the browser.
  { files: ['test/editor/**'], languageOptions: { globals: globals.browser } },
);
