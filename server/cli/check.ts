import type { FileReport } from '../../shared/diagnostics/reporter';
import type { Workspace } from '../../shared/workspace/workspace';
import { findingsOf } from '../results';
import { checkTargets } from '../targets';
import { githubReport } from './reports/github';
import { prettyReport } from './reports/pretty';
import { sarifReport } from './reports/sarif';

type Report = (reports: readonly FileReport[], workspace: Workspace) => string;

const REPORTS = {
  pretty: prettyReport,
  json: (reports) => `${JSON.stringify({ diagnostics: reports.flatMap((report) => findingsOf(report)) })}\n`,
  github: githubReport,
  sarif: sarifReport,
} satisfies Record<string, Report>;

export const REPORT_FORMATS = Object.keys(REPORTS);

export function check(paths: string[], { strict, format }: { strict?: boolean; format: keyof typeof REPORTS }): void {
  const { workspace, reports } = checkTargets(paths);
  const fails = ({ diagnostics }: FileReport) =>
    diagnostics.some(({ severity }) => severity === 'error' || (strict && severity === 'warning'));
  if (reports.some(fails)) process.exitCode = 1;
  process.stdout.write(workspace.consistently(() => REPORTS[format](reports, workspace)));
}
