// SARIF 2.1.0, for code scanning.
import type { Range } from 'vscode-languageserver-types';
import { version } from '../../../package.json';
import { CODES } from '../../../shared/diagnostics/fault';
import type { FileReport } from '../../../shared/diagnostics/reporter';
import { placeOf } from '../../results';
import { displayPath } from '../../targets';
import { reportBase } from './github';

const LEVEL_OF = { error: 'error', warning: 'warning', info: 'note' };

export function sarifReport(reports: readonly FileReport[]): string {
  const from = reportBase();
  const ids = Object.keys(CODES);
  const rules = Object.entries(CODES).map(([id, text]) => ({ id, shortDescription: { text }, help: { text } }));
  const results = reports.flatMap(({ path, diagnostics }) =>
    diagnostics.map(({ code, severity, message, range, related }) => ({
      ruleId: code,
      ruleIndex: ids.indexOf(code),
      level: LEVEL_OF[severity],
      message: messageOf(message),
      locations: [locationOf(displayPath(path, from), range)],
      relatedLocations: related?.map(({ path, range, message }, index) => ({
        id: index + 1,
        ...locationOf(displayPath(path, from), range),
        message: messageOf(message),
      })),
    })),
  );
  const run = { tool: { driver: { name: 'Skillweave', version, rules } }, columnKind: 'utf16CodeUnits', results };
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
  return `${JSON.stringify(log)}\n`;
}

function locationOf(file: string, range: Range) {
  const { line, column, endLine, endColumn } = placeOf(file, range);
  const artifactLocation = { uri: file.split('/').map(encodeURIComponent).join('/') };
  const region = { startLine: line, startColumn: column, endLine, endColumn };
  return { physicalLocation: { artifactLocation, region } };
}

/** Even in SARIF's plain text, brackets make links and braces make placeholders. */
function messageOf(text: string) {
  return { text: text.replace(/[[\]\\]/g, '\\$&').replace(/[{}]/g, '$&$&') };
}
