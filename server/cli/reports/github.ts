// Workflow commands, which GitHub Actions shows on the lines of a pull request.
import type { FileReport } from '../../../shared/diagnostics/reporter';
import { isWithin } from '../../../shared/text/paths';
import { enginePath } from '../../disk/disk';
import { findingsOf } from '../../results';
import { printable } from '../terminal';

const COMMAND_OF = { error: 'error', warning: 'warning', info: 'notice' };

export function githubReport(reports: readonly FileReport[]): string {
  const from = reportBase();
  const lines = reports
    .flatMap((report) => findingsOf(report, from))
    .map(({ file, line, column, endLine, endColumn, severity, code, message }) => {
      const columns = line === endLine ? `,col=${column},endColumn=${endColumn}` : '';
      const place = `file=${escaped(file, /[%\r\n:,]/g)},line=${line},endLine=${endLine}${columns}`;
      return `::${COMMAND_OF[severity]} ${place},title=${code}::${escaped(message, /[%\r\n]/g)}\n`;
    });
  return lines.join('');
}

/** A step may run in a subfolder, but GitHub wants files named from the top of the checkout. */
export function reportBase(): string {
  const [current, checkout] = [enginePath('.'), enginePath(process.env.GITHUB_WORKSPACE ?? '.')];
  return isWithin(checkout, current) ? checkout : current;
}

function escaped(text: string, special: RegExp): string {
  return printable(text.replace(special, encodeURIComponent));
}
