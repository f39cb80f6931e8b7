import { existsSync, lstatSync, readFileSync, rmSync } from 'node:fs'
import { expect, test } from './fixtures'
import { apply, editorOf, openFromPalette } from './steps'
import { SHOP } from './shop.mjs'

test.beforeEach(({ foreword }) => void foreword(['add', 'code/shop']))
const read = (sandbox, name) => readFileSync(sandbox.path(name), 'utf8')
const versions = (page) => page.getByRole('list', { name: 'Versions' }).getByRole('listitem')

test('template, edit, save, outside edit, merge and restore', async ({ open, sandbox }) => {
  const FILE = `${SHOP}/packages/AGENTS.md`
  sandbox.write({
    [`${SHOP}/packages/package.json`]: '{ "scripts": { "test": "vitest" } }',
    [`${SHOP}/pnpm-lock.yaml`]: '',
  })
  const { page } = await open(`${SHOP}/packages`)
  await expect(page.locator('.summary')).toBeVisible()
  await page.keyboard.press('ControlOrMeta+k')
  await page.getByRole('option', { name: /^New file/ }).click()
  await page.getByRole('radio', { name: 'Package', exact: true }).click()
  await expect(page.getByRole('radio', { name: /packages\/AGENTS.md/ })).toBeChecked()
  await page.getByRole('button', { name: 'Start writing' }).click()
  await expect(editorOf(page)).toContainText(/pnpm (run )?test/)
  const hint = await page.locator('.field-hint').last().innerText()
  await page.keyboard.press('Tab')
  await page.keyboard.type('TYPED')
  await page.keyboard.press('ControlOrMeta+s')
  await expect(versions(page).first()).toContainText('Make AGENTS.md')
  const saved = read(sandbox, FILE)
  expect(saved).toContain('TYPED')
  expect(saved).not.toContain(hint)

  await page.keyboard.press('ControlOrMeta+End')
  await page.keyboard.type('Mine.')
  sandbox.write({ [FILE]: `Theirs.\n${saved}` })
  await expect(page.getByRole('textbox', { name: 'On the disk' })).toContainText('Theirs.')
  await expect(page.getByRole('textbox', { name: 'Your text' })).toContainText('Mine.')
  await page.getByRole('button', { name: 'Combine both' }).click()
  await page.getByRole('button', { name: 'Save', exact: true }).click()
  await expect.poll(() => read(sandbox, FILE)).toBe(`Theirs.\n${saved}Mine.`)

  await expect(versions(page).nth(1)).toContainText('Changed outside Foreword')
  await versions(page).nth(1).getByRole('button').click()
  await page.getByRole('button', { name: 'Restore the version before' }).click()
  await expect(page.getByRole('dialog')).toContainText('Theirs.')
  await apply(page)
  await expect(editorOf(page)).not.toContainText('Theirs.')
  expect(read(sandbox, FILE)).toBe(saved)
})

test('while typing: who gets it, what is stripped, where limits fall and what is pushed out', async ({
  open,
  sandbox,
}) => {
  const long = { parts: [['- A rule that is long enough.\n', 1080]] }
  sandbox.write({ [`${SHOP}/apps/AGENTS.md`]: long, [`${SHOP}/apps/api/AGENTS.md`]: long })
  const { page, column } = await open(SHOP)
  await column('raunen').getByText('Never edit').dblclick()
  await expect(page.getByText('sent to Shelley, nimlet and raunen; Luxe removes it')).toBeVisible()
  await page.keyboard.press('ControlOrMeta+End')
  await page.keyboard.insertText(`Last updated 2026-01-02\n${'- One more rule.\n'.repeat(50)}`)
  const effects = page.getByRole('region', { name: 'Who gets this edit' })
  await expect(effects.getByRole('listitem').filter({ hasText: /^raunen/ })).toContainText(
    /\+\d+ tokens in 1 project, 4 folders.*restart/,
  )
  await expect(effects).toContainText(/raunen now loses lines? .* of apps\/api\/AGENTS.md/)
  await page.keyboard.press('ControlOrMeta+Home')
  await expect(page.getByText('defeats prompt caching')).toBeVisible()
  await page.getByRole('radio', { name: 'Preview' }).click()
  await expect(column('Shelley')).toContainText('Last updated')
  expect(read(sandbox, `${SHOP}/AGENTS.md`)).not.toContain('Last updated')

  await openFromPalette(page, 'apps/AGENTS.md')
  await page.keyboard.press('ControlOrMeta+End')
  await page.keyboard.insertText('- More.\n'.repeat(50))
  await expect(page.locator('.limit-line', { hasText: 'raunen' })).toBeVisible()
})

test('a save goes through a link and keeps the mark and the line ends @smoke', async ({ open, sandbox }) => {
  sandbox.write({ [`${SHOP}/AGENTS.md`]: '\uFEFFone\r\ntwo\nthree\r\n' })
  const { page } = await open()
  await openFromPalette(page, 'shop/CLAUDE.md')
  await page.keyboard.press('ControlOrMeta+End')
  await page.keyboard.type('four\n')
  await page.keyboard.press('ControlOrMeta+s')
  await expect.poll(() => read(sandbox, `${SHOP}/AGENTS.md`)).toBe('\uFEFFone\r\ntwo\nthree\r\nfour\r\n')
  expect(lstatSync(sandbox.path(`${SHOP}/CLAUDE.md`)).isSymbolicLink()).toBe(true)
})

test('a link out of the project needs a confirmation, and other files cannot be opened', async ({ open, sandbox }) => {
  sandbox.write({ 'home/notes.txt': 'Notes.', [`${SHOP}/GEMINI.md`]: { link: '../../notes.txt' } })
  const { page } = await open()
  await openFromPalette(page, 'shop/GEMINI.md')
  await page.keyboard.type('More ')
  await page.keyboard.press('ControlOrMeta+s')
  await expect(page.getByRole('button', { name: 'Apply' })).toBeDisabled()
  await page.getByRole('checkbox', { name: /notes.txt/ }).check()
  await apply(page)
  expect(read(sandbox, 'home/notes.txt')).toBe('More Notes.')
  await expect(page.getByText('unsaved', { exact: true })).toHaveCount(0)
})

test('a draft survives a restart, and a clean tab follows the disk', async ({ open, sandbox }) => {
  let { page } = await open()
  await openFromPalette(page, 'api/AGENTS.md')
  sandbox.write({ [`${SHOP}/apps/api/AGENTS.md`]: 'From outside.\n' })
  await expect(editorOf(page)).toContainText('From outside.')
  await page.keyboard.type('A draft. ')
  await expect(page.getByText('1 unsaved')).toBeVisible()
  await page.waitForTimeout(600)
  ;({ page } = await open())
  await page.getByRole('button', { name: 'Files', exact: true }).first().click()
  await expect(editorOf(page)).toContainText('A draft.')
  expect(read(sandbox, `${SHOP}/apps/api/AGENTS.md`)).toBe('From outside.\n')
})

test('rename, delete, undo, and bringing back a file that was deleted outside', async ({ open, sandbox }) => {
  const { page } = await open()
  await openFromPalette(page, 'api/AGENTS.md')
  await page.getByRole('button', { name: 'File actions' }).click()
  await page.getByRole('menuitem', { name: 'Rename or move…' }).click()
  await page.getByRole('textbox', { name: 'New name or path' }).fill('CLAUDE.md')
  await page.getByRole('button', { name: 'Review' }).click()
  await expect(page.getByRole('listitem').filter({ hasText: /^raunen/ })).toContainText(
    'no longer gets apps/api/AGENTS.md',
  )
  await apply(page)
  await expect(page.getByRole('heading', { level: 1 })).toContainText('api/CLAUDE.md')
  await page.getByRole('button', { name: 'File actions' }).click()
  await page.getByRole('menuitem', { name: 'Delete…' }).click()
  await apply(page)
  expect(existsSync(sandbox.path(`${SHOP}/apps/api/CLAUDE.md`))).toBe(false)
  await page.getByRole('button', { name: 'Undo', exact: true }).click()
  await apply(page)
  expect(read(sandbox, `${SHOP}/apps/api/CLAUDE.md`)).toContain('contract test')

  await page.getByRole('navigation', { name: 'Main' }).getByRole('button', { name: 'History' }).click()
  rmSync(sandbox.path(`${SHOP}/apps/web/AGENTS.md`))
  await page.getByRole('button', { name: 'Bring it back' }).click()
  await apply(page)
  expect(read(sandbox, `${SHOP}/apps/web/AGENTS.md`)).toContain('beside their tests')
})

test('one hunk is restored, an old version is previewed, and history is forgotten', async ({
  open,
  sandbox,
  foreword,
}) => {
  const lines = (first, last) => `${first}\n${'same\n'.repeat(10)}${last}\n`
  sandbox.write({ [`${SHOP}/apps/AGENTS.md`]: lines('old top', 'old end') })
  foreword(['snapshot'])
  sandbox.write({ [`${SHOP}/apps/AGENTS.md`]: lines('new top', 'new end') })
  const { page, column } = await open()
  await openFromPalette(page, 'apps/AGENTS.md')
  await versions(page).filter({ hasText: 'First seen' }).getByRole('button').click()
  await page.getByRole('button', { name: 'Preview as it was' }).click()
  await expect(column('raunen')).toContainText('old top')
  await page.keyboard.press('ControlOrMeta+3')

  await versions(page).first().getByRole('button').click()
  await page.getByRole('button', { name: 'Compare' }).click()
  await page.getByRole('combobox', { name: /^To/ }).selectOption('editor')
  await page.getByRole('button', { name: 'Restore this part' }).last().click()
  await page.getByRole('button', { name: 'Keep 1 restored part' }).click()
  await page.getByRole('button', { name: 'Save', exact: true }).click()
  await expect.poll(() => read(sandbox, `${SHOP}/apps/AGENTS.md`)).toBe(lines('new top', 'old end'))

  await page.getByRole('button', { name: 'File actions' }).click()
  await page.getByRole('menuitem', { name: 'Forget its history…' }).click()
  await page.getByRole('button', { name: 'Forget it' }).click()
  await expect(versions(page)).toHaveCount(1)
})

test('the personal file has a shortcut, imports complete, and a template can be saved @smoke', async ({
  open,
  sandbox,
}) => {
  sandbox.write({ 'home/.agents/style.md': '' })
  const { page } = await open()
  await expect(page.getByText('up to date')).toBeVisible()
  await page.keyboard.press('ControlOrMeta+Shift+Comma')
  await expect(editorOf(page)).toContainText('Be brief.')
  for (const [keys, line] of [
    [['Enter'], '../.agents/'],
    [['ArrowDown', 'Enter'], /^\.\.\/\.agents\/.+/],
  ]) {
    await page.keyboard.type('../.agents/')
    await expect(page.getByRole('option', { name: 'style.md' })).toBeVisible()
    // The list ignores keys for a moment after it opens.
    await page.waitForTimeout(150)
    for (const key of keys) await page.keyboard.press(key)
    await expect(page.locator('.cm-line').getByText(line, { exact: true })).toBeVisible()
  }
  await page.keyboard.type(' @st')
  await page.getByRole('option', { name: 'style.md' }).click()
  await expect(editorOf(page)).toContainText('@style.md')

  await page.getByRole('button', { name: 'Insert template' }).click()
  await page.getByRole('menuitem', { name: 'Save as a template…' }).click()
  await page.getByRole('textbox', { name: 'Name' }).fill('Brevity')
  await page.keyboard.press('Enter')
  await openFromPalette(page, 'api/AGENTS.md')
  await page.getByRole('button', { name: 'Insert template' }).click()
  await page.getByRole('menuitem', { name: /^Brevity/ }).click()
  await expect(editorOf(page)).toContainText(/contract test.*Be brief/)
})
