import { defineConfig } from '@playwright/test'
import { isFullRun } from './scripts/full-run.mjs'

// A tag in a test's title says where it runs. One with no tag runs in the browser, and in a full run in Electron too.
//   @smoke    in Electron on every run: one test for each screen, and those that differ between the two
//   @desktop  in Electron only
//   @full     in a full run only
const leftOut = isFullRun ? [] : [/@full/]
const browser = { name: 'browser', testIgnore: 'desktop.spec.ts', grepInvert: [...leftOut, /@desktop/] }
const desktop = {
  name: 'desktop',
  testIgnore: /(check|commands|dry-run|install|serve|windows)\.spec/,
  grep: isFullRun ? undefined : /@smoke|@desktop|(desktop|security)\.spec/,
  grepInvert: leftOut,
}

// scripts/e2e.mjs finds the browser and packages the app.
export default defineConfig({
  testDir: 'e2e',
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  timeout: 60_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  projects: process.env.FOREWORD_APP ? [browser, desktop] : [browser],
})
