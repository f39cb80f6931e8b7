import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { expectAccessible } from './axe'
import { expect, test as base } from './fixtures'
import { apply, editorOf, goTo } from './steps'

const SECURITY = '## Security\n\n- Never log a token.\n- Pin versions.\n- Check all input.\n'

const test = base.extend({
  async home({ sandbox, foreword }, use) {
    const write = (name, text) => sandbox.write({ [`home/${name}`]: text })
    const read = (name) => readFileSync(sandbox.path(`home/${name}`), 'utf8')
    function start(projects, settings) {
      const agents = ['codex', 'cursor']
      sandbox.write({ 'data/settings.json': JSON.stringify({ format: 1, agents, ...settings }) })
      for (const [name, text] of Object.entries(projects))
        sandbox.write({ [`home/${name}`]: { git: true }, [`home/${name}/AGENTS.md`]: text })
      foreword(['add', ...Object.keys(projects)])
    }
    await use({ start, read, write, edit: (name, from, to) => write(name, read(name).replace(from, to)) })
  },
})

const draftsIn = (sandbox) =>
  readdirSync(sandbox.path('data/drafts'))
    .filter((name) => name.endsWith('.json'))
    .map((name) => readFileSync(sandbox.path(`data/drafts/${name}`), 'utf8'))
    .join('')

const button = (within, name) => within.getByRole('button', { name, exact: true })

test('a near-copy is shared, added, edited, updated, sent back, mended and removed', async ({
  open,
  home,
  sandbox,
}) => {
  test.slow()
  home.start({ api: SECURITY, blog: `${SECURITY}- Use HTTPS.\n`, site: '# Site\n' })
  sandbox.write({ 'home/lib': { git: true } })
  const { page } = await open()
  const details = page.getByRole('complementary', { name: 'Details' })
  const cell = (project, state) => button(page, `security in ${project}: ${state}`)
  await expect(page.getByText('up to date')).toBeVisible()
  await page.keyboard.press('ControlOrMeta+9')
  await expect(page.getByText('“Security” is already similar in 2 projects')).toBeVisible()
  await expectAccessible(page, 'no library')
  await button(page, 'Choose a folder').click()
  await page.getByRole('combobox', { name: 'Folder' }).fill('~/lib')
  await page.keyboard.press('Enter')
  await button(page, 'Start from your projects’ text').click()
  await button(page, 'Make one shared…').click()
  await page.getByRole('combobox').selectOption({ label: 'The text in api' })
  await expectAccessible(page, 'making one shared')
  await button(page, 'Review').click()
  await apply(page)
  expect(home.read('lib/security.md')).toBe(SECURITY)
  await expect(page.getByRole('region', { name: 'To commit' })).toContainText(/3 repositories.*api AGENTS.md/)

  await expect(cell('blog', 'edited')).toBeVisible()
  await page.getByLabel('Filter projects').fill('"~/blog"')
  await page.reload()
  await expect(cell('blog', 'edited')).toBeVisible()
  await expect(cell('api', 'current')).toHaveCount(0)
  await page.getByLabel('Filter projects').fill('')
  await button(details, 'Add to projects…').click()
  await button(page, 'Tick all').click()
  await button(page, 'Review 1 project').click()
  await apply(page)
  await expect(cell('site', 'current')).toBeVisible()
  await button(details, 'Edit').click()
  await editorOf(page).press('ControlOrMeta+a')
  await page.keyboard.insertText(SECURITY.replace('a token', 'a secret'))
  const readers = page.getByRole('region', { name: 'Who gets this edit' })
  await expect(readers.getByRole('listitem')).toHaveText(Array(3).fill(/^behind.*AGENTS.mdCodex.* and Cursor/))
  await expectAccessible(page, 'editor')
  await button(page, 'Save').click()
  await button(page, 'Open the Library').click()
  await expect(page.getByRole('region', { name: 'To commit' })).toContainText('lib security.md')
  await cell('api', 'behind').focus()
  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('Enter')
  await expect(details.getByRole('figure', { name: 'Changed in the library' })).toContainText('a secret')
  await expect(details.getByRole('figure', { name: 'Changed in this file' })).toContainText('Use HTTPS')
  await expectAccessible(page, 'a copy')
  await button(page, 'Update all').click()
  await apply(page)
  await expect(page.getByRole('region', { name: 'To commit' })).toContainText(/4 repositories.*lib security.md/)
  await button(details, 'Send back to the library').click()
  await apply(page)
  expect(home.read('lib/security.md')).toMatch(/a secret[^]*Use HTTPS/)
  await expect(cell('api', 'behind')).toBeVisible()
  await expect(page.getByRole('region', { name: 'To commit' })).toContainText('blog')
  await button(page, 'Undo').click()
  await apply(page)
  await expect(cell('api', 'current')).toBeVisible()
  await expect(page.getByRole('region', { name: 'To commit' })).toHaveCount(0)

  await cell('site', 'current').click()
  await button(details, 'More for this copy').click()
  await page.getByRole('menuitem', { name: 'Remove…' }).click()
  await apply(page)
  expect(home.read('site/AGENTS.md')).toBe('# Site\n')
  home.edit('api/AGENTS.md', '<!-- foreword:end security -->', '')
  await cell('api', 'conflict').click()
  await button(details, 'Open at line 1').click()
  await expect(editorOf(page)).toContainText('foreword:begin')
  await goTo(page, 'Library')
  await button(details, 'More for this copy').click()
  await page.getByRole('menuitem', { name: /^Detach/ }).click()
  await apply(page)
  expect(home.read('api/AGENTS.md').trim()).toBe(SECURITY.replace('a token', 'a secret').trim())

  rmSync(sandbox.path('home/lib'), { recursive: true })
  await expect(page.getByRole('alert')).toContainText('is not there')
  await goTo(page, 'Settings')
  await button(page, 'Stop using it').click()
  await expect(page.getByText('No folder is chosen.')).toBeVisible()
})

test('a merge outlives a change of screen, a reload and a refusal', async ({ open, home, sandbox, foreword }) => {
  test.slow()
  home.write('lib/security.md', SECURITY)
  home.start({ api: '# API\n' }, { library: sandbox.path('home/lib') })
  foreword(['sync', '--add', 'security'])
  home.edit('api/AGENTS.md', 'Pin versions', 'Pin ours')
  home.edit('lib/security.md', 'Pin versions', 'Pin all')
  const before = home.read('api/AGENTS.md')
  const { page } = await open()
  const result = page.getByRole('textbox', { name: 'Result' })
  await goTo(page, 'Library')
  await button(page, 'security in api: conflict').click()
  await expect(button(page, 'Update all')).toBeDisabled()
  await button(page, 'Resolve…').click()
  await result.getByText('Pin').click({ position: { x: 4, y: 4 } })
  await page.keyboard.press('End')
  await page.keyboard.type(' All of them.')
  await expectAccessible(page, 'merging')
  await goTo(page, 'History')
  await expect.poll(() => draftsIn(sandbox)).toContain('All of them.')
  // As on another port.
  await page.evaluate(() =>
    Object.keys(localStorage).forEach((key) => /^(library|draft)/.test(key) && localStorage.removeItem(key)),
  )
  await page.reload()
  await goTo(page, 'Library')
  await button(page, 'Go on merging').click()
  await button(page, 'Review').click()
  await expect(button(page, 'Apply')).toBeVisible()
  home.edit('api/AGENTS.md', 'Pin ours', 'Pin most')
  await button(page, 'Apply').click()
  await expect(page.getByRole('dialog').getByRole('alert')).toBeVisible()
  await button(page.getByRole('dialog'), 'Cancel').click()
  expect(home.read('api/AGENTS.md')).toBe(before.replace('Pin ours', 'Pin most'))
  await expect(page.getByRole('alert')).toContainText('has changed since you began')
  await expect(button(page, 'Review')).toBeDisabled()
  await expect(result).toContainText('All of them')
  await button(page, 'I have compared them').click()
  await button(page, 'Review').click()
  await apply(page)
  await expect(button(page, 'security in api: edited')).toBeVisible()
  expect(home.read('api/AGENTS.md')).toContain('- Pin ours. All of them.\n')
  await expect(button(page, 'Go on merging')).toHaveCount(0)
  await expect.poll(() => draftsIn(sandbox)).toBe('')
})

test('a row or a column is updated alone, and a new section is kept as a draft', async ({
  open,
  home,
  sandbox,
  foreword,
}) => {
  test.slow()
  for (const name of ['one', 'two']) home.write(`lib/${name}.md`, `- Old ${name}.\n`)
  home.start({ api: '# API\n', blog: '# Blog\n' }, { library: sandbox.path('home/lib') })
  for (const name of ['one', 'two']) foreword(['sync', '--add', name])
  for (const name of ['one', 'two']) home.edit(`lib/${name}.md`, 'Old', 'New')
  const { page } = await open()
  const updated = () => ['api', 'blog'].map((name) => home.read(`${name}/AGENTS.md`).match(/New \w+/g))
  await goTo(page, 'Library')
  await page.getByRole('columnheader', { name: 'one' }).getByRole('button').click()
  await button(page, 'Update 2 copies').click()
  await apply(page)
  expect(updated()).toEqual([['New one'], ['New one']])
  await page.getByRole('rowheader', { name: 'blog' }).getByRole('button').click()
  await button(page, 'Update 1 copy').click()
  await apply(page)
  expect(updated()).toEqual([['New one'], ['New one', 'New two']])

  await button(page, 'New section').click()
  await page.getByRole('textbox', { name: 'Name' }).pressSequentially('style')
  await page.getByRole('textbox', { name: 'Text' }).pressSequentially('- Use tabs.')
  await page.reload()
  await goTo(page, 'Library')
  await button(page, 'New section').click()
  await expect(page.getByRole('textbox', { name: 'Name' })).toHaveValue('style')
  await expect(page.getByRole('textbox', { name: 'Text' })).toHaveValue('- Use tabs.')
  await expect.poll(() => draftsIn(sandbox)).toContain('Use tabs.')
})

test('personal rules are written and synced, with a text to paste for Cursor', async ({ open, home, sandbox }) => {
  home.write('lib/README.md', 'Ours.\n')
  home.write('.codex/AGENTS.md', 'Mine.\n')
  home.start({ api: '# API\n' }, { library: sandbox.path('home/lib') })
  const { page } = await open()
  const agent = (name) => page.getByRole('listitem', { name })
  await goTo(page, 'Library')
  await page.getByRole('radio', { name: 'Personal rules' }).click()
  await button(page, 'Write personal rules').click()
  await page.getByRole('textbox', { name: 'Text' }).fill('- Answer briefly.')
  await button(page, 'Review').click()
  await expect(button(page, 'Apply')).toBeVisible()
  await button(page, 'Cancel').click()
  await button(page, 'Review').click()
  await apply(page)
  await expect(agent('Codex')).toContainText('does not get personal')
  await button(page, 'Sync to my agents').click()
  await apply(page)
  expect(home.read('.codex/AGENTS.md')).toMatch(/^Mine\.\n[^]*- Answer briefly\./)
  await expect(agent('Codex')).toContainText('gets personal~/.codex/AGENTS.md')
  await expect(agent('Cursor')).toContainText(/User Rules.*Copy for Cursor- Answer briefly/)
  await expectAccessible(page, 'personal rules')
})

test('two windows share a merge, and what is typed during its review is kept', async ({
  chromium,
  open,
  home,
  sandbox,
  foreword,
}) => {
  test.skip(!chromium, 'Only a browser has tabs.')
  test.slow()
  home.write('lib/security.md', SECURITY)
  home.start({ api: '# API\n' }, { library: sandbox.path('home/lib') })
  foreword(['sync', '--add', 'security'])
  home.edit('api/AGENTS.md', 'Pin versions', 'Pin ours')
  home.edit('lib/security.md', 'Pin versions', 'Pin all')
  const { page } = await open()
  const other = await page.context().newPage()
  await other.goto(page.url())
  for (const each of [page, other]) {
    await goTo(each, 'Library')
    await button(each, 'security in api: conflict').click()
    await button(each, 'Resolve…').click()
  }
  await button(page, 'Review').click()
  await expect(button(page, 'Apply')).toBeVisible()
  await other.getByRole('textbox', { name: 'Result' }).pressSequentially('Late.')
  await expect(page.getByLabel('Result')).toContainText('Late.')
  await apply(page)
  await button(page, 'Go on merging').click()
  await expect(page.getByRole('textbox', { name: 'Result' })).toContainText('Late.')
  await expect(page.getByText('The result starts with every change that merges cleanly')).toBeVisible()
})
