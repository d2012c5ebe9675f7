import { URI } from 'vscode-uri';
import { enginePath } from '../disk/disk';

/** One file has many URIs, and one path. Nothing for a preview, a diff or any other scheme. */
export function pathOf(uri: string): string | undefined {
  const parsed = URI.parse(uri);
  return parsed.scheme === 'file' ? enginePath(parsed.fsPath) : undefined;
}

export function fileUri(path: string): string {
  return URI.file(path).toString();
}
