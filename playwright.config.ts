import { defineConfig } from '@playwright/test'

// scripts/e2e.mjs finds the browser and packages the app.
export default defineConfig({
  testDir: 'e2e',
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  timeout: 60_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  projects: [
    { name: 'browser', testIgnore: 'desktop.spec.ts' },
    ...(process.env.FOREWORD_APP
      ? [
          {
            name: 'desktop',
            testIgnore: /(check|commands|install|serve)\.spec/,
          },
        ]
      : []),
  ],
})
