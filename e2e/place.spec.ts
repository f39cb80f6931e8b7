import { readFileSync } from 'node:fs'
import { expect, test } from './fixtures'
import { SHOP } from './shop.mjs'
import { apply, editorOf, goTo, openFromPalette } from './steps'

const title = (page) => page.getByRole('heading', { level: 1 })
const button = (page, name) => page.getByRole('button', { name })
const radio = (page, name) => page.getByRole('radio', { name })
const typeAddress = (page, hash) => page.evaluate((next) => (location.hash = next), hash)

const addShop = (sandbox, exclude = []) =>
  sandbox.write({
    'data/projects.json': JSON.stringify({ format: 1, projects: [{ path: sandbox.path(SHOP), exclude }] }),
  })

async function choose(page, menu, item) {
  await button(page, menu).click()
  await page.getByRole('menuitem', { name: item }).click()
}

test('Back, Forward and a reload keep the place, and any address gives a screen @smoke', async ({ open, sandbox }) => {
  addShop(sandbox)
  const { page } = await open(SHOP)
  await button(page, 'File that the agent then reads').click()
  await page.keyboard.type(' "apps/api/routes.ts" ')
  await page.getByRole('option', { name: /^Read/ }).click()
  await radio(page, 'Diff').click()
  await page.getByLabel('Agent on the right').selectOption('raunen')
  await goTo(page, 'Findings')
  await radio(page, 'Dismissed').click()
  await page.keyboard.press('ControlOrMeta+Shift+F')
  const search = page.getByLabel('Search all guidance and skills')
  await search.pressSequentially('every route needs a contract test')
  await page.getByRole('button', { name: /Every route/ }).click()
  await editorOf(page).pressSequentially('Unsaved. ')

  await page.goBack()
  await expect(search).toHaveValue('every route needs a contract test')
  await page.reload()
  await expect(search).toHaveValue('every route needs a contract test')
  await button(page, /^Back$/).click()
  await expect(radio(page, 'Dismissed')).toBeChecked()
  await page.goBack()
  await page.reload()
  await expect(page.getByLabel('Agent on the right')).toHaveValue('raunen')
  await expect(button(page, 'File that the agent then reads')).toContainText('apps/api/routes.ts')
  for (const screen of ['Findings', 'Search', 'api/AGENTS.md']) {
    await button(page, /^Forward$/).click()
    await expect(title(page)).toContainText(screen)
  }
  await expect(editorOf(page)).toContainText('Unsaved. ')
  await expect(button(page, /^Forward$/)).toBeDisabled()

  for (const [hash, shown] of [
    ['#/nowhere?%', '1 project'],
    ['#/skills?tab=x&agent=constructor&sorting=-y&query=relea', '1 entry'],
    ['#/preview?cwd=/gone&view=x&left=x&older=x', 'There is no folder'],
    ['#/files?path=nonsense&line=x&side=x', 'This file cannot be opened'],
    ['#/library?view=x&selection=%7B&merging=null', 'Choose a folder'],
    ['#/skill?key=/gone/SKILL.md', 'This skill is gone'],
    ['#/project?path=/gone', 'Not on your list'],
  ]) {
    await typeAddress(page, hash)
    await expect(page.getByRole('main')).toContainText(shown)
  }
  await button(page, /^Back$/).click()
  await expect(page.getByRole('main')).toContainText('This skill is gone')
})

test('a page follows its file or skill, whichever window moves it', async ({ open, sandbox }) => {
  addShop(sandbox)
  const { page, electron } = await open(SHOP)
  await openFromPalette(page, 'api/AGENTS.md')
  const other = electron ? page : await page.context().newPage()
  if (!electron) await other.goto(page.url())
  await expect(title(other)).toContainText('api/AGENTS.md')
  await choose(page, 'File actions', 'Rename or move…')
  await page.getByLabel('New name or path').fill('"~/code/shop/packages/AGENTS.md"')
  await button(page, 'Review').click()
  await apply(page)
  for (const each of [page, other]) await expect(title(each)).toContainText('packages/AGENTS.md')

  await goTo(page, 'History')
  await button(page, 'Undo the last change').click()
  await apply(page)
  if (!electron) await expect(title(other)).toContainText('api/AGENTS.md')
  await page.goBack()
  await expect(title(page)).toContainText('api/AGENTS.md')
  await expect(page.getByRole('list', { name: 'Open files' })).not.toContainText('packages')

  await goTo(page, 'Skills')
  await button(page, /^release/).click()
  await choose(page, 'More skill actions', 'Rename…')
  await page.getByLabel('New name').fill('publish')
  await page.keyboard.press('Enter')
  await apply(page)
  await expect(title(page)).toHaveText('publish')
  await button(page, /^Undo$/).click()
  await apply(page)
  await expect(title(page)).toHaveText('release')
  await page.goBack()
  await expect(title(page)).toHaveText('Skills')
})

test('unsaved text stays when its file moves, and the page says where the file went', async ({ open, sandbox }) => {
  addShop(sandbox)
  const { page } = await open(SHOP)
  await openFromPalette(page, 'api/AGENTS.md')
  await choose(page, 'File actions', 'Rename or move…')
  await page.getByLabel('New name or path').fill('../../packages/AGENTS.md')
  await button(page, 'Review').click()
  await apply(page)
  await expect(title(page)).toContainText('packages/AGENTS.md')
  await editorOf(page).pressSequentially('Unsaved. ')
  await button(page, /^Undo$/).click()
  await apply(page)
  await expect(page.getByRole('note')).toContainText('moved to ~/code/shop/apps/api/AGENTS.md')
  await button(page, 'Open the moved file').click()
  await expect(title(page)).toContainText('api/AGENTS.md')
  await page.goBack()
  await expect(editorOf(page)).toContainText('Unsaved. ')
})

test('a typed path is read in one way, or refused at its field', async ({ open, sandbox }) => {
  addShop(sandbox, ['~/code/shop/apps/api'])
  sandbox.write({
    'data/settings.json': JSON.stringify({ format: 1, agents: ['codex'] }),
    'home/work-codex/AGENTS.md': 'From the work home.',
  })
  const { page, column } = await open(SHOP)
  const home = page.getByRole('textbox', { name: 'CODEX_HOME' })
  await goTo(page, 'Settings')
  await home.fill('work-codex')
  await page.keyboard.press('ControlOrMeta+2')
  await expect(title(page)).toHaveText('Preview')
  await goTo(page, 'Settings')
  await expect(home).toHaveValue('work-codex')
  await expect(home).toHaveAccessibleDescription(/not a full path/)
  await home.fill(' "~/work-codex" ')
  await expect(home).toHaveAccessibleDescription(`Read as ${sandbox.path('home/work-codex')}`)
  await page.goBack()
  await expect(column('Codex')).toContainText('From the work home.')

  await goTo(page, 'Dashboard')
  const shop = page.getByRole('row', { name: /shop/ })
  await page.getByLabel('Filter projects').fill('~/other')
  await expect(shop).toHaveCount(0)
  await page.getByLabel('Filter projects').fill('~/code')
  await expect(shop).toHaveCount(1)

  await goTo(page, 'shop')
  await expect(button(page, /^Stop excluding/)).toContainText('excludes nothing')
  await button(page, 'Exclude a folder').click()
  for (const typed of ['apps/wbe', '~/code/shop/apps/web']) {
    await page.getByRole('combobox', { name: 'Folder' }).fill(typed)
    await page.getByRole('option', { name: /^Open/ }).click()
    if (typed === 'apps/wbe') await expect(page.getByRole('alert')).toContainText('There is no folder')
  }
  await expect(button(page, /^Stop excluding/)).toHaveText(['apps/api', 'apps/web'])
  expect(readFileSync(sandbox.path('data/projects.json'), 'utf8')).not.toContain('~/')
})
