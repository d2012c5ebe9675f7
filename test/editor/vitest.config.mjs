import { defineConfig } from 'vitest/config';
import { PATIENCE } from './support/settings.mjs';

export default defineConfig({
  test: {
    include: ['test/editor/*.editor.mjs'],
    // Each file has a VS Code to itself.
    fileParallelism: false,
    testTimeout: 4 * PATIENCE,
    hookTimeout: 4 * PATIENCE,
    expect: { poll: { timeout: PATIENCE, interval: 100 } },
    reporters: ['verbose'],
  },
});
