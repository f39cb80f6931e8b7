// What the page does while a call has no reply yet. Only a browser's calls can be held up from outside.
import { expect, test } from './fixtures'
import { SHOP } from './shop.mjs'
import { editorOf, goTo } from './steps'

test.skip(({ chromium }) => !chromium)

/** Holds up the calls of one name, until the function that it returns is called. */
async function hold(page, name) {
  let release
  const released = new Promise((resolve) => (release = resolve))
  await page.route(`**/api/${name}`, (route) => released.then(() => route.continue()))
  return release
}

test.beforeEach(({ foreword }) => {
  foreword(['add', 'code/shop'])
})

test('open findings do not show under Dismissed', async ({ open }) => {
  const { page } = await open()
  await goTo(page, 'Findings')
  await expect(page.getByRole('button', { name: 'Dismiss', exact: true }).first()).toBeVisible()
  const release = await hold(page, 'findings.list')
  await page.getByRole('radio', { name: 'Dismissed' }).click()
  await expect(page.getByRole('button', { name: 'Bring back' })).toHaveCount(0)
  release()
  await expect(page.getByText('Nothing is dismissed')).toBeVisible()
})

test('Enter in the palette waits for the hits of what was typed', async ({ open }) => {
  const { page } = await open()
  await page.getByRole('button', { name: /^Search/ }).click()
  const input = page.getByRole('combobox', { name: 'Search or jump' })
  await input.fill('web/AGENTS.md')
  const earlier = page.getByRole('option', { name: /web.AGENTS/ }).first()
  await expect(earlier).toBeEnabled()
  const release = await hold(page, 'search.all')
  await input.fill('api/AGENTS.md')
  await input.press('Enter')
  await expect(earlier).toBeDisabled()
  release()
  await expect(page.getByRole('heading', { level: 1 })).toContainText('api/AGENTS.md')
})

test('Tab in a path waits for the completions of what was typed', async ({ open }) => {
  const { page } = await open(SHOP)
  await page.getByRole('button', { name: /Change folder/ }).click()
  const input = page.getByRole('combobox', { name: 'Folder' })
  await input.fill('apps/w')
  await expect(page.getByRole('option', { name: 'web', exact: true })).toBeEnabled()
  const release = await hold(page, 'folders.complete')
  await input.fill('apps/a')
  await input.press('Tab')
  release()
  await expect(input).toHaveValue('apps/api/')
})

test('the last folder’s preview stays, with its focus, and cannot be acted on', async ({ open }) => {
  const { page, column } = await open(`${SHOP}/apps/api`)
  const edit = column('raunen').getByRole('button', { name: /^Edit .* personal file/ })
  await edit.focus()
  const release = await hold(page, 'preview.compare')
  const parent = page
    .getByRole('navigation', { name: 'Working folder' })
    .getByRole('button', { name: 'apps', exact: true })
  await parent.dispatchEvent('click')
  await expect(edit).toBeDisabled()
  await page.keyboard.press('Enter')
  release()
  await expect(edit).toBeEnabled()
  await expect(edit).toBeFocused()
  await expect(editorOf(page)).toHaveCount(0)
})

test('a folder that is pointed at shows with no further call, unless a file has changed', async ({ open, sandbox }) => {
  const { page, column } = await open(`${SHOP}/apps/api`)
  const crumb = (name) =>
    page.getByRole('navigation', { name: 'Working folder' }).getByRole('button', { name, exact: true })
  async function pointAt(name) {
    const reply = page.waitForResponse('**/api/preview.compare')
    await crumb(name).hover()
    await (await reply).finished()
  }
  await expect(column('raunen')).toContainText('contract test')
  await pointAt('apps')
  let release = await hold(page, 'preview.compare')
  await crumb('apps').click()
  await expect(column('raunen')).not.toContainText('contract test')
  release()

  await pointAt('~/code/shop')
  sandbox.write({ [`${SHOP}/AGENTS.md`]: 'Written meanwhile.' })
  await expect(column('raunen')).toContainText('Written meanwhile.')
  release = await hold(page, 'preview.compare')
  await crumb('~/code/shop').click()
  await expect(column('raunen').getByRole('button', { name: /^Edit .* personal file/ })).toBeDisabled()
  release()
  await expect(column('raunen')).not.toContainText('Apps share types')
  await expect(column('raunen')).toContainText('Written meanwhile.')
})

test('a slow plan shows progress, and Cancel leaves the dialog as it was, with no error', async ({ open }) => {
  const { page } = await open()
  await goTo(page, 'Findings')
  await page.getByRole('button', { name: 'Edit many projects' }).click()
  const dialog = page.getByRole('dialog', { name: 'Edit many projects' })
  await dialog.getByRole('textbox', { name: 'Text to find' }).fill('## Rules')
  await dialog.getByRole('checkbox', { name: /^shop/ }).check()
  const release = await hold(page, 'bulk.plan')
  const review = dialog.getByRole('button', { name: /^Review/ })
  await review.click()
  const progress = dialog.getByRole('group', { name: 'Progress' })
  await progress.getByRole('button', { name: 'Cancel' }).click()
  await expect(progress).toContainText('Cancelling')
  release()
  await expect(progress).toHaveCount(0)
  await expect(review).toBeEnabled()
  await expect(dialog.getByRole('textbox', { name: 'Text to find' })).toHaveValue('## Rules')
  await expect(page.getByRole('alert')).toHaveCount(0)
})
