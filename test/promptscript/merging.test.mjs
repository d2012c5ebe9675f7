// @inherit, a top-level @use, @extend and @override.
import { describe, expect, test } from 'vitest';
import { IN_SOURCE_ORDER, marks, open, phase, resolved, RULE, skill } from './support.mjs';

const context = (name) => `@context { who: "${name}" all: ["${name}", "same"] deep: { ${name}: true } }\n`;
const contextOf = (top, more) =>
  resolved({ top: top + skill('top'), a: context('a'), b: context('b'), ...more }).properties.context;

describe('blocks of one name', () => {
  test.each([
    ['the child wins over @inherit', `@inherit ./a ${context('top')}`, 'top', ['a', 'same', 'top']],
    ['the import wins over the file', `@use ./a ${context('top')}`, 'a', ['a', 'same', 'top']],
    ['the later import wins', `@use ./a @use ./b ${context('top')}`, 'b', ['b', 'same', 'a', 'top']],
    [
      'in source order, a later block wins',
      `${IN_SOURCE_ORDER}@use ./a ${context('top')}`,
      'top',
      ['a', 'same', 'top'],
    ],
    ['in source order, a later import wins', `${IN_SOURCE_ORDER}${context('top')} @use ./a`, 'a', ['a', 'same', 'top']],
  ])('%s', (_, top, who, all) => {
    expect(contextOf(top)).toMatchObject({ who, all, deep: { a: true, top: true } });
  });

  test('source order is asked for by any file that is reached', () => {
    expect(contextOf(`@use ./a ${context('top')}`, { a: '@use ./b', b: IN_SOURCE_ORDER + context('b') }).who).toBe(
      'top',
    );
  });

  test.each([
    ['texts join', '"""one"""', '"""two"""', 'one\n\ntwo'],
    ['a text that holds the other stays alone', '"""one two"""', '"""two"""', 'one two'],
    ['local fields win over text alone', '"""one"""', 'a: 1', '- a: 1'],
    ['local text wins over fields alone', 'a: 1', '"""two"""', 'two'],
  ])('%s', (_, imported, local, expected) => {
    const { text } = resolved({
      top: '@skills { top: {} @use ./p }',
      p: `@use ./base @knowledge { ${local} } @skills { p: {} }`,
      base: `@knowledge { ${imported} }`,
    });
    expect(text).toBe(`## Phase 1: p\n\n### Knowledge\n${expected}`);
  });

  test('an import may bring the same skill again, but not another of its name', () => {
    expect(marks({ top: '@use ./a @use ./b', a: '@use ./c', b: '@use ./c', c: skill('c') })).toEqual([]);
    const rival = skill('top', '', 'trigger: "other"');
    expect(marks({ top: `@use ./a ${skill('top')}`, a: rival })).toEqual(['top.prs slug-duplicate «./a»']);
  });
});

describe('@extend', () => {
  test('merges fields, and replaces those marked "!"', () => {
    expect(contextOf(`${context('top')} @extend context { who: "b" all: ["b"] deep!: { b: 1 } }`)).toEqual({
      who: 'b',
      all: ['top', 'same', 'b'],
      deep: { b: 1 },
    });
  });

  test('follows an alias, and ignores a block that is missing', () => {
    expect(contextOf('@use ./a as base @extend base.context.deep { more: 1 }').deep).toEqual({ a: true, more: 1 });
    expect(contextOf('@extend context { who: "b" }')).toBeUndefined();
  });

  test("appends, merges or replaces a skill's properties", () => {
    const base = 'requires: ["a", "b"] inputs: { x: { a: 1 } y: 1 } allowedTools: ["Read"]';
    const change = 'requires: ["!a", "c", "b"] inputs: { x: { b: 1 } } allowedTools: ["Edit"]';
    expect(resolved({ top: `${skill('top', '', base)} @extend skills.top { ${change} }` }).properties).toEqual({
      requires: ['b', 'c'],
      inputs: { x: { b: 1 }, y: 1 },
      allowedTools: ['Edit'],
    });
  });

  test.each([
    ['skills.top { content: "New" }', 'New'],
    ['skills.top.content { """More""" }', `TOP${RULE}${phase(1, 'p', 'P')}\n\nMore`],
    ['skills { @use ./q }', ['TOP', phase(1, 'p', 'P'), phase(2, 'q', 'Q')].join(RULE)],
  ])('%s comes after the phases', (extension, expected) => {
    const top = `@extend ${extension} ${skill('top', '@use ./p')}`;
    expect(resolved({ top, p: skill('p'), q: skill('q') }).text).toBe(expected);
  });

  test('"!" is not for skills', () => {
    expect(marks({ top: `${skill('top')} @extend skills.top { content!: "" }` })).toEqual(['top.prs syntax «content»']);
  });
});

describe('@override', () => {
  test.each([
    ['context { who: "b" }', { who: 'b' }],
    ['context.all { ["b"] }', { who: 'a', all: ['b'], deep: { a: true } }],
    ['context.all { - "b" }', { who: 'a', all: ['b'], deep: { a: true } }],
    ['context.deep.a { false }', { who: 'a', all: ['a', 'same'], deep: { a: false } }],
  ])('%s replaces its target outright', (override, expected) => {
    expect(contextOf(`@inherit ./a @override ${override}`)).toEqual(expected);
  });

  test('statements then apply in source order', () => {
    const [extension, override] = [
      '@extend skills.top.content { """More""" }',
      '@override skills.top.content { "New" }',
    ];
    expect(resolved({ top: skill('top') + extension + override }).text).toBe('New');
    expect(resolved({ top: skill('top') + override + extension }).text).toBe('New\n\nMore');
  });

  test('shapes the phase that its file gives', () => {
    const p = '@inherit ./base @override skills.base.content { """New""" }';
    expect(resolved({ top: skill('top', '@use ./p'), p, base: skill('base') }).text).toBe(
      `TOP${RULE}${phase(1, 'base', 'New')}`,
    );
  });

  test('its target has to exist by then, unless a remote import may bring it', () => {
    const override = '@override skills.top { content: "New" }';
    expect(marks({ top: override + skill('top') })).toEqual(['top.prs override-invalid «skills.top»']);
    expect(marks({ top: `@use example.com/team/skills ${override}` })).toEqual([]);
  });
});

describe('sealed', () => {
  const filesWith = (seal, change) => ({
    top: `@inherit ./base ${change}`,
    base: skill('base', '', `description: "Old" sealed: ${seal}`),
  });

  test.each([
    ['["content"]', '@extend skills.base { content: "New" }', 'content'],
    ['["content"]', '@extend skills { base: { content: "New" } }', 'content'],
    ['["content"]', '@extend skills.base.content { """More""" }', 'content'],
    ['true', '@extend skills.base { description: "New" }', 'description'],
    ['true', '@extend skills.base { sealed: false } @extend skills.base { trigger: "New" }', 'trigger'],
    ['true', '@extend skills.base.sealed { - "trigger" }', 'skills.base.sealed'],
    ['true', '@override skills.base.content { "BASE" }', 'skills.base.content'],
    ['true', '@override skills.base.sealed { false }', 'skills.base.sealed'],
    ['["content"]', '@override skills.base { content: "New" }', 'skills.base'],
    ['["content"]', '@override skills { other: {} }', 'skills'],
  ])('%s refuses %s', (seal, change, marked) => {
    const workspace = open(filesWith(seal, change));
    expect(workspace.marks()).toEqual([`top.prs property-sealed «${marked}»`]);
    expect(workspace.resolve('top.prs').refused).toBe(true);
  });

  test('leaves other properties, and those that are appended, open', () => {
    const change = (fields) => `@extend skills.base { ${fields} }`;
    expect(resolved(filesWith('["content"]', change('description: "New"'))).properties.description).toBe('New');
    expect(resolved(filesWith('true', change('requires: ["a"]'))).properties.requires).toEqual(['a']);
  });

  test('an extension cannot add a seal', () => {
    const top = `${skill('top')} @extend skills.top { sealed: true } @extend skills.top { content: "New" }`;
    expect(resolved({ top }).text).toBe('New');
  });
});
