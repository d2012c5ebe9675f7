// A preview is a virtual document. Its URI says what it shows; its path is only the title of its tab.
import { Uri } from 'vscode';

export const PREVIEW_SCHEME = 'skillweave-preview';

export interface Address {
  /** The URI of the skill. */
  readonly source: string;
  readonly revision?: 'HEAD';
}

export function previewUri(name: string, { source, revision }: Address): Uri {
  // The manifest gives names with these endings the preview's language.
  const title = `${name.replaceAll('/', '∕')} (${revision ? 'resolved at HEAD' : 'resolved'})`;
  return Uri.from({ scheme: PREVIEW_SCHEME, path: `/${title}`, query: source, fragment: revision });
}

export function addressOf({ scheme, query, fragment }: Uri): Address | undefined {
  return scheme === PREVIEW_SCHEME
    ? { source: query, revision: fragment === 'HEAD' ? fragment : undefined }
    : undefined;
}
