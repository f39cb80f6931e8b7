// What follows the plain path: a second click, a filter, Back, a file of another kind.
import { readFileSync, rmSync } from 'node:fs'
import { expectAccessible } from './axe'
import { expect, test } from './fixtures'
import { SHOP } from './shop.mjs'
import { editorOf, goTo } from './steps'

const visit = (page, screen, params = {}) =>
  page.evaluate((hash) => void (location.hash = hash), `#/${screen}?${new URLSearchParams(params)}`)
const button = (page, name) => page.getByRole('button', { name, exact: true })

test('Matrix leads to text that comes on read, and Diff has it', async ({ open, sandbox }) => {
  const { page, column } = await open(SHOP)
  await page.getByRole('radio', { name: 'Matrix' }).click()
  const row = page.getByRole('row', { name: /apps\/api\/AGENTS.md/ })
  await row.getByRole('cell').getByRole('button').nth(1).click()
  await button(page, 'Show the text').click()
  await expect(column('nimlet').locator('[data-revealed=true]')).toHaveText('apps/api/AGENTS.md')
  await page.getByRole('radio', { name: 'Diff' }).click()
  await expect(page.locator('[data-sign="+"]').last()).toContainText('contract test')

  const settings = JSON.stringify({ format: 1, agents: ['cursor'] })
  const alone = (await open(SHOP, () => sandbox.write({ 'data/settings.json': settings }))).page
  await alone.getByRole('radio', { name: 'Diff' }).click()
  await button(alone, 'Compare other agents').click()
  await expect(alone.getByRole('combobox', { name: 'Agent on the left' })).toBeVisible()
})

test('a double click acts once, ticks follow the filter, and Back closes a dialog', async ({
  open,
  sandbox,
  foreword,
}) => {
  sandbox.write({ [`${SHOP}/packages/AGENTS.md`]: { link: 'gone.md' } })
  foreword(['add', sandbox.path(SHOP)])
  const { page } = await open()
  await expect(page.getByText('up to date')).toBeVisible()
  await visit(page, 'findings')
  const groups = page.locator('.finding-group')
  await expect(groups.nth(1)).toBeVisible()
  const before = await groups.count()
  await button(page, 'Dismiss').first().click()
  await expect(groups).toHaveCount(before - 1)
  await page.mouse.down({ clickCount: 2 })
  await page.mouse.up({ clickCount: 2 })
  await page.getByRole('radio', { name: 'Dismissed' }).click()
  await expect(groups).toHaveCount(1)

  await visit(page, 'skills', { project: '/removed' })
  await expect(page.getByText('2 entries')).toBeVisible()
  await page.getByRole('checkbox', { name: 'Select all that are shown' }).check()
  await expect(page.getByText('2 selected')).toBeVisible()
  await expectAccessible(page, 'the catalog with ticks')
  await page.getByRole('searchbox').fill('release')
  await expect(page.getByText('1 selected')).toBeVisible()
  await page.getByRole('searchbox').fill('')
  await expect(page.getByRole('checkbox', { name: /^Select review/ })).not.toBeChecked()

  await button(page, 'Make available to…').click()
  await page.evaluate(() => history.back())
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await button(page, 'Edit many projects').click()
  await page.locator('textarea').first().fill('Written.')
  await page.evaluate(() => history.forward())
  await expect(page.locator('h1')).toHaveText('Skills')
  await expect(page.locator('textarea').first()).toHaveValue('Written.')
  const mayUnload = await page.evaluate(() => dispatchEvent(new Event('beforeunload', { cancelable: true })))
  expect(mayUnload).toBe(false)
})

test('Findings does not call a project well that it has not checked', async ({ open, sandbox, foreword }) => {
  const project = sandbox.path(SHOP)
  foreword(['add', project])
  rmSync(project, { recursive: true })
  const { page } = await open()
  await visit(page, 'findings', { project })
  await expect(page.getByText('This project was not checked')).toBeVisible()
  const later = (await open(undefined, () => foreword(['remove', project]))).page
  await visit(later, 'findings', { project })
  await expect(later.getByText('No project to check')).toBeVisible()
  await expectAccessible(later, 'Findings with no project')
})

test('an own template, unfilled fields, rules for all agents, a PDF and many tabs', async ({ open, sandbox }) => {
  const body = '# Team\n\n- Owner: [[field: Who]]\n- Format: `[[field format]]`\n\n## Pitfalls\n\n- [[field: One]]\n'
  sandbox.write({
    'data/templates.json': JSON.stringify({ format: 1, templates: [{ id: 'team', title: 'Team', body }] }),
    'home/.agents/skills/review/guide.pdf': '%PDF-1.4\n',
  })
  const { page } = await open(`${SHOP}/packages`)
  await page.setViewportSize({ width: 900, height: 600 })
  await expect(page.locator('.summary')).toBeVisible()
  await goTo(page, 'Files')
  await button(page, 'New file').first().click()
  await page.getByRole('radio', { name: 'Package', exact: true }).click()
  await expect(page.getByRole('radio', { name: /packages\/AGENTS.md/ })).toBeChecked()
  await page.getByRole('combobox', { name: 'Start from' }).selectOption('Team')
  await button(page, 'Start writing').click()
  await expect(editorOf(page)).toContainText('Owner')
  await page.keyboard.type('Ann')
  await page.keyboard.press('ControlOrMeta+s')
  await expect(page.locator('.version')).toContainText('Make AGENTS.md')
  expect(readFileSync(sandbox.path(`${SHOP}/packages/AGENTS.md`), 'utf8')).toBe('# Team\n\n- Owner: Ann\n')
  const sides = page.getByRole('complementary', { name: 'Beside the text' }).locator('.choice')
  expect(await sides.evaluate((row) => row.scrollWidth - row.clientWidth)).toBe(0)

  for (const folder of ['.', 'apps', 'apps/web', 'apps/api']) {
    await visit(page, 'files', { path: sandbox.path(`${SHOP}/${folder}/AGENTS.md`) })
    await expect(page.locator('.file-tabs [aria-current=true]')).toContainText(folder.split('/').at(-1))
  }
  await expect(page.locator('.file-tabs [data-current=true]')).toBeInViewport({ ratio: 0.98 })
  await expect(editorOf(page)).toContainText('contract test')
  await button(page, 'Show the tree').click()
  await button(page, 'Hide the tree').dispatchEvent('click', { detail: 2 })
  await expect(button(page, 'Show the tree')).toBeVisible()
  await visit(page, 'files', { path: sandbox.path('home/.agents/skills/review/guide.pdf') })
  await expect(page.getByText('This file is not text')).toBeVisible()
  await expectAccessible(page, 'a PDF')

  await button(page, 'New file').first().click()
  await page.getByRole('radio', { name: 'Personal' }).click()
  await expect(page.getByRole('radio', { name: /^One text for all/ })).toBeChecked()
  await expect(page.getByRole('dialog')).toContainText('first be asked for a folder')
  await expectAccessible(page, 'a new personal file')
  await button(page, 'Go to personal rules').click()
  await expect(page.getByRole('heading', { name: /folder to keep your personal rules/ })).toBeVisible()
})
