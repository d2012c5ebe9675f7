import matter from 'gray-matter';
import { expect, test } from 'vitest';
import { markOf } from '../../shared/frontmatter/fields';
import { readFrontmatter } from '../../shared/frontmatter/frontmatter';
import { toJson } from '../../shared/frontmatter/yaml-node';

const read = (yaml, rule = 'strict') => readFrontmatter(`---\n${yaml}\n---\nBody`, rule);

test.each(['js', 'javascript', 'JS', ' js', 'coffee', 'js\r'])('frontmatter tagged %j is refused, not run', (tag) => {
  for (const rule of ['strict', 'loose']) {
    const { state, fault } = readFrontmatter(`---${tag}\n{ id: (globalThis.wasRun = true) }\n---\n`, rule);
    expect([state, fault.code, globalThis.wasRun]).toEqual(['broken', 'frontmatter-invalid', undefined]);
  }
});

test('a tag that would run code is refused', () => {
  expect(read('id: !!js/function "function () {}"').state).toBe('broken');
});

test('broken YAML is reported every time, and nothing is cached', () => {
  expect([read('a: [').state, read('a: [').state, read('a: 1').state]).toEqual(['broken', 'broken', 'read']);
  expect(matter.cache).toEqual({});
});

test.each([
  ['a: 010', { a: 10 }],
  ['a: 1:30', { a: '1:30' }],
  ['a: yes', { a: 'yes' }],
  ['a: 2026-02-11', { a: '2026-02-11' }],
  ['a: [\n  b,\n]', { a: ['b'] }],
  ['a: "one\ntwo"', { a: 'one two' }],
  ['a: &x [1]\nb: *x', { a: [1], b: [1] }],
  ['# only a comment', {}],
])('reads %j as the tools of the formats do', (yaml, expected) => {
  expect(toJson(read(yaml).fields)).toEqual(expected);
});

test('__proto__ is an ordinary key', () => {
  const value = toJson(read('__proto__:\n  polluted: true').fields);
  expect([Object.keys(value), value.polluted, {}.polluted]).toEqual([['__proto__'], undefined, undefined]);
});

test.each([
  ['a: 1\na: 2', 'is repeated', 'a: 2'],
  ['- a', 'not a mapping', '- a'],
  ['a: b: c\nd: 1', 'holds a colon', 'b: c'],
  ['a: [b\nc: 1\nd: 2', 'Close the bracket', 'a: [b'],
])('explains %j at the place of the fault', (yaml, cause, marked) => {
  const { fault, head } = read(yaml);
  expect(fault.message).toContain(cause);
  expect(head.slice(fault.span.start, fault.span.end)).toBe(marked);
});

test.each(['strict', 'loose'])('lines that end in a carriage return alone are named as the cause (%s)', (rule) => {
  expect(readFrontmatter('---\rid: a\r---\rBody', rule).fault.message).toContain('carriage return');
});

test.each([
  ['a: b', 'b'],
  ['a: >\n  long text', 'a'],
  ['a:\n  - b', 'a'],
])('a fault in the field %j is marked on %j', (yaml, marked) => {
  const { fields, head } = read(yaml);
  const { start, end } = markOf(fields.fields.get('a'));
  expect(head.slice(start, end)).toBe(marked);
});
