import { rmSync } from 'node:fs'
import { openOnDesktop } from './doors.mjs'
import { expect, test } from './fixtures'
import { canConfine, confined, crashEngine, FEW_WATCHES, READ_ONLY_DATA } from './mishaps.mjs'
import { SHOP } from './shop.mjs'

const columnOf = (page) => page.getByRole('region', { name: 'raunen', exact: true })

test('a project that is deleted shows as missing, and as sound when it is back', async ({
  open,
  sandbox,
  foreword,
}) => {
  sandbox.write({ 'home/code/brief/AGENTS.md': 'Here today.\n' })
  foreword(['add', 'code/shop', 'code/brief'])
  const { page } = await open()
  rmSync(sandbox.path('home/code/brief'), { recursive: true })
  await expect(page.getByRole('row', { name: /brief/ })).toContainText('The folder is not there')
  await expect(page.getByText('up to date')).toBeVisible()
  sandbox.write({ 'home/code/brief/AGENTS.md': 'Back again.\n' })
  await expect(page.getByRole('button', { name: /^raunen in brief/ })).toBeVisible()
})

test.describe('in the app’s own process @desktop', () => {
  test('after a crash the engine starts by itself, and the window follows the disk again', async ({
    open,
    sandbox,
  }) => {
    const app = await open(SHOP)
    await expect(columnOf(app.page)).toBeVisible()
    await crashEngine(app)
    await expect(app.page.getByText('has started again')).toBeVisible()
    for (const text of ['First after the crash.', 'Second after the crash.']) {
      sandbox.write({ [`${SHOP}/AGENTS.md`]: text })
      await expect(columnOf(app.page)).toContainText(text)
    }
  })

  async function underLimit(sandbox, limit, work) {
    test.skip(!canConfine(), 'It needs Linux’s user namespaces')
    const app = await openOnDesktop(sandbox, undefined, confined(sandbox, limit))
    await work(app.page).finally(app.close)
  }

  test('with a read-only data folder it says so, and still indexes and previews', async ({ sandbox, foreword }) => {
    foreword(['add', 'code/shop'])
    // Chromium's own folder is there from an earlier start.
    sandbox.write({ 'data/window': { dir: true } })
    await underLimit(sandbox, READ_ONLY_DATA, async (page) => {
      await expect(page.getByText('up to date')).toBeVisible()
      await expect(page.getByText(/Outside changes are not being recorded.*the disk is read-only/)).toBeVisible()
      await page.getByRole('button', { name: /^raunen in shop/ }).click()
      sandbox.write({ [`${SHOP}/AGENTS.md`]: 'Still live.' })
      await expect(columnOf(page)).toContainText('Still live.')
    })
  })

  test('with no watches left it says so, and catches up on focus', async ({ sandbox, foreword }) => {
    foreword(['add', 'code/shop'])
    await underLimit(sandbox, FEW_WATCHES, async (page) => {
      await expect(page.getByText('no file watches left')).toBeVisible()
      await expect(page.getByText('up to date')).toBeVisible()
      sandbox.write({ [`${SHOP}/apps/api/AGENTS.md`]: 'Seen on focus.' })
      await page.evaluate(() => dispatchEvent(new Event('focus')))
      await expect(page.getByRole('complementary', { name: 'News' })).toContainText(/edited/i)
    })
  })
})
