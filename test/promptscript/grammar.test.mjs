import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { expect, test } from 'vitest';

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm')));

const ours = JSON.parse(readFileSync('client/promptscript/promptscript.tmLanguage.json', 'utf8'));
/** Stands in for the editor's grammar with one inline rule that, like its own, can be left open. */
const markdown = {
  scopeName: 'text.html.markdown',
  patterns: [],
  repository: { inline: { name: 'markup.bold.markdown', begin: '\\*\\*', end: '\\*\\*' } },
};
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) => [ours, markdown].find((each) => each.scopeName === scope),
}).loadGrammar('source.promptscript.skillweave');

/** Compares every coloured token with its innermost scope. */
function check(text, expected) {
  let state = textmate.INITIAL;
  const tokens = text.split('\n').flatMap((line) => {
    const result = grammar.tokenizeLine(line, state);
    state = result.ruleStack;
    return result.tokens
      .map(({ startIndex, endIndex, scopes }) => [line.slice(startIndex, endIndex).trim(), scopes])
      .filter(([token, scopes]) => token && scopes.length > 1)
      .map(([token, scopes]) => `${token} ${scopes.at(-1).replace(/\.promptscript$/, '')}`);
  });
  expect(tokens).toEqual(expected);
}

test('directives, paths and arguments', () => {
  check('@use @acme/phases/audit@1.2.0(limit: -3, on: true) as check # why\n@extend skills.ops {}\n@skills {}', [
    '@use keyword.control',
    '@acme/phases/audit@1.2.0 string.unquoted.path',
    'limit variable.other.property',
    ': punctuation.separator.key-value',
    '-3 constant.numeric',
    'on variable.other.property',
    ': punctuation.separator.key-value',
    'true constant.language',
    'as keyword.control',
    'check entity.name.type',
    '# why comment.line.number-sign',
    '@extend keyword.control',
    'skills.ops entity.name.type',
    '@skills storage.type.block',
  ]);
});

test('a keyword inside a longer word is no keyword', () => {
  check('[as-is, true-north, alias]', ['as-is string.unquoted', 'true-north string.unquoted', 'alias string.unquoted']);
});

test('a string holds escapes and placeholders, but no comment', () => {
  check('"#\\"{{who}}"', [
    '" string.quoted.double',
    '# string.quoted.double',
    '\\" constant.character.escape',
    '{{who}} variable.parameter',
    '" string.quoted.double',
  ]);
});

test('indented text is Markdown, and nothing in it outlives the closing quotes', () => {
  check('"""\n        # Title\n        - for {{who}} **open\n        ```sh\n        # code\n    """ 7', [
    '""" string.quoted.triple',
    '# Title markup.heading.markdown',
    '- punctuation.definition.list.begin.markdown',
    'for meta.embedded.block.markdown',
    '{{who}} variable.parameter',
    '** markup.bold.markdown',
    'open markup.bold.markdown',
    '``` markup.fenced_code.block.markdown',
    'sh markup.fenced_code.block.markdown',
    '# code markup.fenced_code.block.markdown',
    '""" string.quoted.triple',
    '7 constant.numeric',
  ]);
});
