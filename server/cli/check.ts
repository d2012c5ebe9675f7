import type { FileReport } from '../../shared/diagnostics/reporter';
import { findingsOf } from '../results';
import { checkTargets, type Checked } from '../targets';
import { githubReport } from './reports/github';
import { prettyReport } from './reports/pretty';
import { sarifReport } from './reports/sarif';

type Report = (checked: Checked) => string;

const REPORTS = {
  pretty: prettyReport,
  json: ({ reports }) => `${JSON.stringify({ diagnostics: reports.flatMap((report) => findingsOf(report)) })}\n`,
  github: ({ reports }) => githubReport(reports),
  sarif: ({ reports }) => sarifReport(reports),
} satisfies Record<string, Report>;

export const REPORT_FORMATS = Object.keys(REPORTS);

export function check(paths: string[], { strict, format }: { strict?: boolean; format: keyof typeof REPORTS }): void {
  const checked = checkTargets(paths);
  const { workspace, reports } = checked;
  const fails = ({ diagnostics }: FileReport) =>
    diagnostics.some(({ severity }) => severity === 'error' || (strict && severity === 'warning'));
  if (reports.some(fails)) process.exitCode = 1;
  process.stdout.write(workspace.consistently(() => REPORTS[format](checked)));
}
