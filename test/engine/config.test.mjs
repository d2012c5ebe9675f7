import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { readConfig } from '../../shared/config/config';
import { CODES } from '../../shared/diagnostics/fault';
import { openMemory } from '../support/memory.mjs';
import { skillr } from '../support/skills.mjs';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const schema = JSON.parse(read('shared/config/skillweave.schema.json'));
const matchesSchema = new Ajv({ strict: false }).compile(schema);

test.each([
  [true, { exclude: ['drafts/'], severity: { syntax: 'off' }, tokenBudget: 9, variables: { a: 1, b: 'x', c: true } }],
  [true, { $schema: 'x', build: { out: ['a'], fragments: ['b'] } }],
  [false, { exclude: 'drafts' }],
  [false, { severity: { unknown: 'off' } }],
  [false, { severity: { syntax: 'loud' } }],
  [false, { tokenBudget: 0 }],
  [false, { variables: { a: [] } }],
  [false, { build: { output: [] } }],
  [false, { budget: 1 }],
])('the reader and the schema both say %s to %j', (isValid, settings) => {
  const { faults } = readConfig('/skillweave.json', JSON.stringify(settings));
  expect([faults.length === 0, matchesSchema(settings)]).toEqual([isValid, isValid]);
});

test('the schema and the manual know every code', () => {
  const headings = [...read('docs/diagnostics.md').matchAll(/^### (.*)$/gm)].map(([, code]) => code);
  expect(Object.keys(schema.properties.severity.properties)).toEqual(Object.keys(CODES));
  expect(headings.sort()).toEqual(Object.keys(CODES).sort());
});

test('a file as editors save it applies whole', () => {
  const settings = '\uFEFF{\r\n  // Why\r\n  "variables": { "lang": "日本語" },\r\n  "exclude": ["old.md"],\r\n}\r\n';
  const memory = openMemory({
    'skillweave.json': settings,
    ...skillr('old', ['gone']),
    ...skillr('a', [], '{{lang}}'),
  });
  expect(memory.marks()).toEqual(['.skillr/skills/a.md variable-undefined «{{lang}}»']);
  expect(memory.resolve('.skillr/skills/a.md', { variables: {} }).text).toBe('日本語');
  expect(memory.resolve('.skillr/skills/a.md', { variables: { lang: 'Go' } }).text).toBe('Go');
});

test('an ignored file can still be included, and is not reported', () => {
  const memory = openMemory({ '.gitignore': 'local.md', ...skillr('a', ['local']), ...skillr('local', ['gone']) });
  expect(memory.marks()).toEqual([]);
  expect(memory.resolve('.skillr/skills/a.md').text).toContain('Body of local.');
});

test('a text that is filled under broken settings says so', () => {
  const memory = openMemory({ 'skillweave.json': '{ "variables": { "lang": Go } }', ...skillr('a', [], '{{lang}}') });
  expect(memory.resolve('.skillr/skills/a.md', { variables: {} }).notes).toEqual([
    expect.stringMatching(/^Values from skillweave.json may be missing.*not valid JSON/),
  ]);
});
