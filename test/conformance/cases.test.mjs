// Each case is a workspace, the complete list of its errors and warnings, and what resolving its files gives.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { skillweave } from '../support/cli.mjs';
import { folderWith } from '../support/folder.mjs';

const formats = readdirSync(import.meta.dirname).filter((name) => !name.includes('.'));

function expectDiagnostics(root, expected) {
  const { status, stdout } = skillweave(root, 'check', '--format', 'json');
  const left = JSON.parse(stdout).diagnostics.filter(({ severity }) => severity !== 'info');
  const missing = expected.filter((wanted) => {
    const index = left.findIndex((found) => Object.keys(wanted).every((key) => found[key] === wanted[key]));
    return index < 0 || !left.splice(index, 1);
  });
  expect({ missing, unexpected: left }).toEqual({ missing: [], unexpected: [] });
  expect(status).toBe(Number(expected.some(({ severity }) => severity === 'error')));
}

function expectResolution(root, { file, skill, vars, fails, text, properties = {} }) {
  const values = Object.entries(vars ?? {}).map(([name, value]) => `--var=${name}=${value}`);
  const options = [skill && `--skill=${skill}`, vars && '--render', ...values].filter(Boolean);
  const { status, stdout, stderr } = skillweave(root, 'resolve', file, ...options, '--format', 'json');
  expect(status, stderr).toBe(fails ? 1 : 0);
  if (fails) return;
  const result = JSON.parse(stdout);
  if (text !== undefined) expect(result.text).toBe(text);
  expect(result.segments.map((segment) => segment.text).join('')).toBe(result.text);
  for (const [key, value] of Object.entries(properties)) expect(result.properties[key], key).toEqual(value);
}

describe.each(formats)('%s', (format) => {
  test.each(readdirSync(join(import.meta.dirname, format)))('%s', (name) => {
    const { files, diagnostics, resolve = [] } = JSON.parse(readFileSync(join(import.meta.dirname, format, name)));
    const root = folderWith(files);
    expectDiagnostics(root, diagnostics);
    for (const resolution of resolve) expectResolution(root, resolution);
  });
});
