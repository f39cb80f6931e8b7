import { defineConfig } from 'vitest/config'

// Test files share their modules, since loading them afresh for each took a third of the run. These replace one.
const ISOLATED = ['src/core/fixes/prove.test.ts']

export default defineConfig({
  test: {
    testTimeout: 60_000,
    maxWorkers: 2,
    projects: [
      {
        extends: true,
        test: {
          name: 'shared',
          include: ['{src,conformance,scripts}/**/*.test.ts'],
          exclude: ISOLATED,
          isolate: false,
        },
      },
      { extends: true, test: { name: 'isolated', include: ISOLATED } },
    ],
  },
})
