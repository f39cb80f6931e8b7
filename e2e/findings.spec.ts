import { existsSync, readFileSync, rmSync } from 'node:fs'
import { expect, test } from './fixtures'
import { SHOP } from './shop.mjs'
import { apply, goTo, openFromPalette } from './steps'

const MOBILE = 'home/code/mobile'
const read = (sandbox, name) => readFileSync(sandbox.path(name), 'utf8')
const group = (page, name) => page.getByRole('region', { name })

test.beforeEach(({ sandbox, foreword }) => {
  sandbox.write({
    'data/settings.json': JSON.stringify({ format: 1, agents: ['claude-code', 'codex', 'gemini-cli'] }),
    [MOBILE]: { git: true },
    [`${MOBILE}/AGENTS.md`]: '# Mobile\n\n- Test on a real phone.\n',
  })
  foreword(['add', 'code/shop', 'code/mobile'])
})

test('one fix mends a finding in every project, and one undo takes it back @smoke', async ({ open, sandbox }) => {
  const { page } = await open()
  await expect(group(page, 'Needs attention')).toContainText('Gemini CLI gets nothing')
  await goTo(page, 'Findings')
  await expect(group(page, 'Gemini CLI gets nothing')).toContainText('in 2 projects')
  await group(page, 'Gemini CLI gets nothing').getByRole('button', { name: 'Fix' }).first().click()
  await page.getByRole('menuitem', { name: 'Share with all agents…' }).click()
  await expect(page.getByRole('list', { name: 'Effect on each agent' })).toContainText(/Gemini CLI.*now gets/)
  await apply(page)
  expect(read(sandbox, `${MOBILE}/GEMINI.md`)).toBe('@AGENTS.md\n')
  await expect(group(page, 'Gemini CLI gets nothing')).toHaveCount(0)
  await page.getByRole('button', { name: 'Undo', exact: true }).click()
  await apply(page)
  expect([MOBILE, SHOP].map((project) => existsSync(sandbox.path(`${project}/GEMINI.md`)))).toEqual([false, false])
})

test('a setting for me keeps the comments of its file @full', async ({ open, sandbox }) => {
  sandbox.write({ 'home/.gemini/settings.json': '{\n  // my theme\n  "theme": "dark"\n}\n' })
  const { page } = await open()
  await goTo(page, 'Findings')
  await group(page, 'Gemini CLI gets nothing').getByRole('button', { name: 'Fix' }).first().click()
  await page.getByRole('menuitem', { name: /for me, in every project/ }).click()
  await apply(page)
  await expect(group(page, 'Gemini CLI gets nothing')).toHaveCount(0)
  expect(read(sandbox, 'home/.gemini/settings.json')).toMatch(/\/\/ my theme[^]*"fileName"/)
})

test('a finding is dismissed for one project, also for the command, and brought back', async ({ open, foreword }) => {
  const { page } = await open()
  await page.getByRole('button', { name: /findings? in mobile/ }).click()
  await group(page, 'Gemini CLI gets nothing').getByRole('button', { name: 'Dismiss' }).click()
  await expect(group(page, 'Gemini CLI gets nothing')).toHaveCount(0)
  expect(['code/mobile', 'code/shop'].map((project) => foreword(['check', project]).status)).toEqual([0, 1])
  await goTo(page, 'Findings')
  await page.getByRole('radio', { name: 'Dismissed' }).click()
  await page.getByRole('button', { name: 'Bring back' }).click()
  await expect(page.getByText('Nothing is dismissed')).toBeVisible()
})

test('findings show on the preview, and in the editor as the text is typed', async ({ open }) => {
  const { page } = await open(MOBILE)
  await page.getByRole('button', { name: /1 finding/ }).click()
  await expect(page.getByRole('dialog', { name: 'Findings here' })).toContainText('Gemini CLI gets nothing')
  await page.keyboard.press('Escape')
  await openFromPalette(page, 'mobile/AGENTS.md')
  await page.keyboard.press('ControlOrMeta+End')
  await page.keyboard.insertText('See [the guide](docs/gone.md).\n')
  await expect(page.locator('.cm-line', { hasText: 'the guide' }).locator('.note')).toBeVisible()
})

test('copies that have drifted are merged by the user, and shared', async ({ open, sandbox }) => {
  const common = Array.from({ length: 8 }, (_, line) => `- Rule ${line}.\n`).join('')
  sandbox.write({ [`${MOBILE}/AGENTS.md`]: `${common}- Mine.\n`, [`${MOBILE}/CLAUDE.md`]: `${common}- Only here.\n` })
  const { page } = await open()
  await goTo(page, 'Findings')
  const click = (name) => page.getByRole('button', { name, exact: true }).click()
  await click('Merge and share…')
  await click('Merge…')
  const result = page.getByRole('textbox', { name: 'AGENTS.md, merged' })
  await result.press('ControlOrMeta+a')
  await page.keyboard.insertText(`${common}- Only here.\n`)
  await expect(page.getByRole('checkbox', { name: /Drop 1 line/ })).not.toBeChecked()
  await expect(page.getByRole('button', { name: 'Done merging' })).toBeDisabled()
  await result.press('ControlOrMeta+z')
  await result.press('ControlOrMeta+End')
  await page.keyboard.insertText('- Typed.')

  // Cancel loses the text neither here, nor in the review, nor in the list of files.
  await click('Cancel')
  await expect(page.getByRole('dialog')).toContainText('Discard this merge?')
  await click('Keep merging')
  await click('Done merging')
  await click('Review')
  await expect(page.getByRole('button', { name: 'Apply' })).toBeVisible()
  await click('Cancel')
  await expect(page.getByText('merged', { exact: true })).toBeVisible()
  await page.keyboard.press('Escape')
  await expect(page.getByRole('dialog')).toContainText('Discard this merge?')
  await click('Keep merging')
  // Nor when a file moves on, and the merge cannot be planned.
  sandbox.write({ [`${MOBILE}/CLAUDE.md`]: 'Moved on.\n' })
  await click('Review')
  await expect(page.getByRole('dialog').getByRole('button', { name: 'Copy' })).toBeVisible()
  sandbox.write({ [`${MOBILE}/CLAUDE.md`]: `${common}- Only here.\n` })
  await click('Review')
  await apply(page)
  expect(['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'].map((name) => read(sandbox, `${MOBILE}/${name}`))).toEqual([
    `${common}- Mine.\n- Only here.\n- Typed.`,
    '@AGENTS.md\n',
    '@AGENTS.md\n',
  ])
})

test('a merge into a file outside the project needs a confirmation @full', async ({ open, sandbox }) => {
  const common = Array.from({ length: 8 }, (_, line) => `- Rule ${line}.\n`).join('')
  rmSync(sandbox.path(`${MOBILE}/AGENTS.md`))
  sandbox.write({
    'home/notes.md': common,
    [`${MOBILE}/AGENTS.md`]: { link: '../../notes.md' },
    [`${MOBILE}/CLAUDE.md`]: `${common}- Only here.\n`,
  })
  const { page } = await open()
  await goTo(page, 'Findings')
  await page.getByRole('button', { name: 'Merge and share…' }).click()
  for (const name of ['Merge…', 'Done merging', 'Review']) await page.getByRole('button', { name, exact: true }).click()
  await expect(page.getByRole('checkbox', { name: /notes.md/ })).not.toBeChecked()
  await expect(page.getByRole('button', { name: 'Apply' })).toBeDisabled()
})

test('text is replaced in many projects, and sections are left to the Library @full', async ({ open, sandbox }) => {
  for (const name of [`${MOBILE}/AGENTS.md`, `${SHOP}/AGENTS.md`])
    sandbox.write({ [name]: `${read(sandbox, name)}\n## Secrets\n\n- Use the vault.\n` })
  const { page } = await open()
  await expect(page.getByText('up to date')).toBeVisible()
  await goTo(page, 'Findings')
  await page.getByRole('button', { name: 'Edit many projects' }).click()
  await page.getByRole('button', { name: 'Open the Library' }).click()
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Library')
  await goTo(page, 'Findings')
  await page.getByRole('button', { name: 'Edit many projects' }).click()
  await page.getByRole('textbox', { name: 'Text to find' }).fill('the vault')
  await page.getByRole('textbox', { name: 'Text to put in its place' }).fill('$& safe')
  await page.getByRole('button', { name: 'Tick all' }).click()
  await page.getByRole('button', { name: 'Review 2 projects' }).click()
  await apply(page)
  for (const project of [MOBILE, SHOP])
    expect(read(sandbox, `${project}/AGENTS.md`)).toMatch(/\n\n## Secrets\n\n- Use \$& safe\.\n$/)
})

test('the editor converts a file that is not UTF-8 @full', async ({ open, sandbox }) => {
  sandbox.write({ [`${MOBILE}/AGENTS.md`]: { base64: Buffer.from('\uFEFFCafé\r\n', 'utf16le').toString('base64') } })
  const { page } = await open()
  await openFromPalette(page, 'mobile/AGENTS.md')
  await page.getByRole('button', { name: 'Convert to UTF-8…' }).click()
  await apply(page)
  expect(read(sandbox, `${MOBILE}/AGENTS.md`)).toBe('Café\r\n')
})

test('a file with no byte-order mark is converted from the encoding that the user chooses', async ({
  open,
  sandbox,
}) => {
  sandbox.write({ [`${MOBILE}/AGENTS.md`]: { base64: Buffer.from('cff0e8e2e5f20a', 'hex').toString('base64') } })
  const { page } = await open()
  await goTo(page, 'Findings')
  await page.getByRole('button', { name: 'Convert to UTF-8…' }).click()
  await page.getByRole('combobox', { name: 'Encoding' }).selectOption('windows-1251')
  await page.getByRole('button', { name: 'Review', exact: true }).click()
  await expect(page.getByRole('dialog')).toContainText('Привет')
  await apply(page)
  expect(read(sandbox, `${MOBILE}/AGENTS.md`)).toBe('Привет\n')
})
