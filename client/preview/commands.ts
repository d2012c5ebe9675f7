import { CLIENT_COMMANDS } from '../../shared/protocol';

export const PREVIEW_COMMANDS = {
  open: CLIENT_COMMANDS.openPreview,
  copy: 'skillweave.copyResolved',
  openRendered: 'skillweave.openRendered',
  diffWithHead: 'skillweave.diffWithHead',
  chooseSkill: 'skillweave.chooseSkill',
  fillVariables: 'skillweave.fillVariables',
  showProblems: 'skillweave.showPreviewProblems',
  goToSource: 'skillweave.goToSource',
} as const;
