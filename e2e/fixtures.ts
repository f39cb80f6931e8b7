import { spawnSync } from 'node:child_process'
import { test as base, expect } from '@playwright/test'
import { Sandbox } from '../conformance/suite.mjs'
import { CLI, environmentOf, launchBrowser, openInBrowser, openOnDesktop } from './doors.mjs'
import { shopFiles } from './shop.mjs'

export { expect }

/* eslint-disable no-empty-pattern -- Playwright reads a fixture's needs from its first parameter */
export const test = base.extend({
  chromium: [
    async ({}, use, { project }) => {
      const browser = project.name === 'browser' ? await launchBrowser() : undefined
      await use(browser)
      await browser?.close()
    },
    { scope: 'worker' },
  ],

  /** A home folder with the shop project, and four agents chosen. */
  async sandbox({}, use) {
    const settings = { format: 1, agents: ['shelley', 'nimlet', 'luxe', 'raunen'] }
    const sandbox = new Sandbox({ files: { ...shopFiles, 'data/settings.json': JSON.stringify(settings) } })
    await use(sandbox)
    sandbox.remove()
  },

  /** Starts the app through this project's door, closing any earlier one. A fault in the page fails the test. */
  async open({ chromium, sandbox }, use) {
    let app
    const faults = []
    await use(async (folder, whileClosed, options) => {
      await app?.close()
      whileClosed?.()
      const start = folder && sandbox.path(folder)
      app = await (chromium
        ? openInBrowser(chromium, sandbox, start)
        : openOnDesktop(sandbox, start, undefined, options))
      app.page.on('pageerror', (error) => faults.push(error.message))
      app.page.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
      return { ...app, column: (name) => app.page.getByRole('region', { name, exact: true }) }
    })
    const seen = [...faults]
    await app?.close()
    expect(seen).toEqual([])
  },

  /** Runs the built command, with a heap of 512 MB. */
  async foreword({ sandbox }, use) {
    await use((args, { cwd = 'home', env = {} } = {}) =>
      spawnSync(process.execPath, ['--max-old-space-size=512', CLI, ...args], {
        cwd: sandbox.path(cwd),
        env: { ...environmentOf(sandbox), ...env },
        encoding: 'utf8',
        maxBuffer: 2 ** 28,
        timeout: 30_000,
      }),
    )
  },
})
