// No screen opens empty, or hides what it has.
import { expectAccessible } from './axe'
import { expect, test } from './fixtures'
import { SHOP } from './shop.mjs'
import { editorOf, goTo } from './steps'

const ZOO = {
  'home/code/zoo': { git: true },
  'home/code/zoo/AGENTS.md': `Run \`feed all\` **before** noon.\n${'- Count the zebras.\n'.repeat(30)}`,
}

test('a project leads with its agents, and Preview and Files start from it', async ({ open, sandbox, foreword }) => {
  sandbox.write(ZOO)
  foreword(['add', 'code/shop', 'code/zoo'])
  const { page, column } = await open()
  await expect(page.getByText('up to date')).toBeVisible()
  await expect(page.getByRole('group', { name: 'Looking back' }).getByRole('button')).toHaveText([
    'History',
    'Activity',
  ])
  await goTo(page, 'Preview')
  await expect(column('Luxe')).toContainText('Never edit')
  await goTo(page, 'zoo')
  await expect(page.getByRole('main').getByRole('heading', { level: 2 }).first()).toHaveText('What each agent gets')
  await expect(page.getByRole('listitem', { name: 'Luxe' })).toContainText(/\d tokens.*AGENTS.md/)
  await goTo(page, 'Preview')
  await expect(column('Luxe')).toContainText('zebras')

  await goTo(page, 'Files')
  const tree = page.getByRole('tree')
  await expect(tree.getByRole('treeitem')).toHaveText(['Personal', 'shop', 'zoo', 'AGENTS.md'])
  await tree.press('s')
  await tree.press('ArrowRight')
  await expect(tree.getByRole('treeitem', { name: 'apps', exact: true })).toBeVisible()
  for (const key of ['ArrowRight', 'Enter']) await tree.press(key)
  await expect(editorOf(page)).toBeFocused()
  await expect(page.getByRole('heading', { level: 1 })).toContainText('shop/AGENTS.md')
  await expectAccessible(page, 'the tree')
  await page.reload()
  await expect(tree.getByRole('treeitem', { selected: true })).toHaveText('AGENTS.md')
  await page.getByRole('button', { name: 'Hide the tree' }).click()
  await page.reload()
  await expect(editorOf(page)).toBeVisible()
  await expect(tree).toHaveCount(0)

  await page.keyboard.press('ControlOrMeta+Shift+F')
  const box = page.getByRole('searchbox')
  await box.fill('run feed all before noon')
  await expect(page.locator('mark')).toHaveText('Run `feed all` **before** noon')
  await box.fill('zebras')
  await expect(page.getByRole('main').getByRole('status')).toHaveText('30 lines')

  await goTo(page, 'Skills')
  await box.fill('shop release')
  await expect(page.getByRole('button', { name: /^release/ }).first()).toBeVisible()
  await box.fill('home')
  await expect(page.getByRole('button', { name: /^release/ })).toHaveCount(0)
})

test('an outside edit is listed once, with a diff, and leads History', async ({ open, sandbox, foreword }) => {
  sandbox.write(ZOO)
  foreword(['add', 'code/shop', 'code/zoo'])
  const { page } = await open()
  await page.setViewportSize({ width: 1280, height: 800 })
  await goTo(page, 'History')
  const entries = page.getByRole('region', { name: 'Changes' }).getByRole('listitem')
  await expect(entries).toHaveText([/^First seen: \d+ files in (shop, zoo|zoo, shop) and elsewhere/])
  await page.getByRole('button', { name: 'Show the files' }).click()
  await expect(entries).toContainText('~/code/zoo/AGENTS.md')
  sandbox.write({ [`${SHOP}/AGENTS.md`]: 'Rewritten.\n' })
  await expect(entries).toHaveText([/^Changed outside/, /^First seen/])

  await goTo(page, 'Dashboard')
  sandbox.write({ [`${SHOP}/GEMINI.md`]: 'Brand new.\n' })
  const changes = page.getByRole('region', { name: 'Changed since you last looked' })
  const listed = [/editedAGENTS.md.*1 link/, /addedGEMINI.md/]
  await expect(changes.getByRole('listitem')).toHaveText(listed)
  await expect(changes).toBeInViewport({ ratio: 1 })
  await goTo(page, 'Settings')
  await page.getByRole('checkbox', { name: /^Codex/ }).click()
  await goTo(page, 'Dashboard')
  await expect(page.getByRole('button', { name: /^Codex in shop/ }).first()).toBeVisible()
  await expect(changes.getByRole('listitem')).toHaveText(listed)

  await changes.getByRole('button', { name: /^edited/ }).click()
  await expect(page.locator('.patch-line[data-sign="+"]')).toHaveText('+Rewritten.')
  await expect(page.getByRole('dialog')).toContainText('Never edit')
  await expectAccessible(page, 'a change')
  await page.getByRole('button', { name: /^Next file/ }).click()
  await expect(page.locator('.patch-line')).toHaveText('+Brand new.')
  await page.getByRole('button', { name: 'Open the file' }).click()
  await expect(editorOf(page)).toContainText('Brand new.')
})

test('search does not say that nothing matches while projects are being read', async ({ open, chromium }) => {
  test.skip(!chromium, 'It holds back an answer over HTTP.')
  const { page } = await open()
  await page.route('**/*', async (route) => {
    if (!`${route.request().url()}${route.request().postData()}`.includes('search.all')) return route.continue()
    const response = await route.fetch()
    await route.fulfill({ response, body: (await response.text()).replace(/"waiting":\d+/, '"waiting":3') })
  })
  await goTo(page, 'History')
  await page.keyboard.press('ControlOrMeta+Shift+F')
  await page.getByRole('searchbox').fill('nowhere to be found')
  await expect(page.getByRole('main')).toContainText(/0 lines so far.*Searching….*3 to go/)
  await page.keyboard.press('ControlOrMeta+k')
  await page.getByRole('combobox').fill('nowhere to be found')
  await expect(page.getByRole('dialog')).toContainText('3 to go')
  await expect(page.getByText(/No line matches|Nothing matches/)).toHaveCount(0)
  await page.unrouteAll({ behavior: 'wait' })
})
