/** How long any one condition may take. Only a failing test waits this long; lower it while writing one. */
export const PATIENCE = Number(process.env.PATIENCE_SECONDS ?? 90) * 1000;

/** These keep unrelated things from taking the focus or the screen. None concerns Skillweave. */
export const SETTINGS = {
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'explorer.compactFolders': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
};
