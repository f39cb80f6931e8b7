import { readFileSync } from 'node:fs'
import { transcriptTree, writeTranscripts } from '../conformance/replay.mjs'
import { expectAccessible } from './axe'
import { expect, test } from './fixtures'
import { SHOP } from './shop.mjs'
import { editorOf, goTo, openFromPalette } from './steps'

test('axe finds nothing serious on any screen, in light or in dark', async ({ open }) => {
  test.slow()
  const { page, column } = await open()
  const see = async (what, landmark) => {
    await expect(landmark.first()).toBeVisible()
    await expectAccessible(page, what)
  }
  const click = (name) => page.getByRole('button', { name }).first().click()
  const choose = (name) => page.getByRole('radio', { name, exact: true }).click()

  await see('welcome', page.getByText('~/.agents/AGENTS.md'))
  await click('Find projects')
  await see('finding projects', page.getByRole('checkbox'))
  await click('Add 1 project')
  await see('dashboard', page.getByText('Needs attention'))
  await goTo(page, 'shop')
  await see('project', page.getByText('Folders with guidance'))
  await click('Share with all agents')
  await see('sharing', page.getByText('the source', { exact: true }))
  await page.keyboard.press('Escape')
  await page.getByRole('main').getByRole('button', { name: 'Preview', exact: true }).click()
  await see('preview', column('Luxe').getByText('Never edit'))
  await choose('Context')
  await see('context', page.getByRole('table'))
  await choose('Matrix')
  await see('matrix', page.getByRole('table'))
  await choose('Diff')
  await see('diff', page.getByText('All equal lines'))
  await page.keyboard.press('ControlOrMeta+k')
  await page.keyboard.type('test')
  await see('palette', page.getByRole('group', { name: 'Text' }))
  await page.keyboard.press('Escape')
  await openFromPalette(page, 'shop/AGENTS.md')
  await see('editor', page.getByText('Luxe removes it'))
  await click('File actions')
  await page.getByRole('menuitem', { name: 'Delete…' }).click()
  await see('review', page.getByRole('button', { name: 'Apply' }))
  await page.keyboard.press('Escape')
  await click('New file')
  await see('new file', page.getByRole('radiogroup', { name: 'Name and place' }))
  await page.keyboard.press('Escape')
  await goTo(page, 'Skills')
  await see('skills', page.getByRole('button', { name: /^release/ }))
  await choose('Try a message')
  await see('a message', page.getByRole('main').getByRole('textbox'))
  await choose('Sub-agents')
  await see('sub-agents', page.getByText('No sub-agents yet'))
  await choose('Skills')
  await click(/^release/)
  await see('a skill', page.getByText('Who gets it'))
  for (const [screen, words] of [
    ['Findings', 'Dismiss'],
    ['History', 'Show the files'],
    ['Personal files', 'not there'],
    ['Settings', 'Agents I use'],
    ['Activity', 'Collected'],
  ]) {
    await goTo(page, screen)
    await see(screen, page.getByText(words, { exact: true }))
  }
  await page.keyboard.press('ControlOrMeta+Shift+f')
  await page.keyboard.type('test')
  await see('search', page.getByRole('region', { name: 'Matches' }))
  await page.keyboard.press('ControlOrMeta+/')
  await see('shortcuts', page.getByRole('dialog'))
})

test('axe finds nothing serious in Activity, with a recorded run', async ({ open, sandbox }) => {
  test.skip(process.platform !== 'linux', 'The transcripts were recorded on Linux.')
  sandbox.write({ ...transcriptTree('claude-code-uses').files, 'home/shop/AGENTS.md': 'Run no tests.\n' })
  writeTranscripts(sandbox, 'claude-code-uses')
  const { page } = await open()
  await goTo(page, 'Activity')
  await page.getByRole('button', { name: 'Read my transcripts' }).click()
  await page.getByRole('table', { name: 'Runs', exact: true }).getByRole('button').click()
  await expect(page.getByText('Sent in this run')).toBeVisible()
  await expectAccessible(page, 'a run')
  await page.keyboard.press('Escape')
  for (const [view, words] of [
    ['Runs', 'By project'],
    ['Use', 'Last use'],
    ['Transcripts', 'Skipped'],
  ]) {
    await page.getByRole('radio', { name: view }).click()
    await expect(page.getByText(words)).toBeVisible()
    await expectAccessible(page, view)
  }
})

/** Presses Tab until the focus is on the element, where it must be visible. */
async function tabTo(page, target) {
  await expect(target).toBeEnabled()
  for (let presses = 0; presses < 80 && !(await target.evaluate((each) => each === document.activeElement)); presses++)
    await page.keyboard.press('Tab')
  await expect(target).toBeFocused()
  await expect(target).toHaveCSS('outline-style', 'solid')
}

test('adding projects, editing, deleting and undoing need only the keyboard @full', async ({ open, sandbox }) => {
  const { page } = await open()
  const press = async (name, role = 'button') => {
    await tabTo(page, page.getByRole(role, { name, exact: true }))
    await page.keyboard.press('Enter')
  }
  await press('Find projects')
  await press('Add 1 project')
  await expect(page.getByText('up to date')).toBeVisible()
  await page.keyboard.press('ControlOrMeta+k')
  await page.keyboard.type('api/AGENTS')
  await expect(page.getByRole('option', { selected: true })).toContainText('api/AGENTS.md')
  await page.keyboard.press('Enter')
  await expect(editorOf(page)).toBeFocused()
  await page.keyboard.type('Typed. ')
  await page.keyboard.press('ControlOrMeta+s')
  await expect.poll(() => readFileSync(sandbox.path(`${SHOP}/apps/api/AGENTS.md`), 'utf8')).toMatch(/^Typed/)

  await press('File actions')
  await expect(page.getByRole('menuitem').first()).toBeFocused()
  await page.keyboard.press('d')
  await expect(page.getByRole('menuitem', { name: 'Delete…' })).toBeFocused()
  await page.keyboard.press('Enter')
  await press('Apply')
  await expect(page.getByText('This file was deleted')).toBeVisible()
  await press('Undo')
  await press('Apply')
  await expect(editorOf(page)).toContainText('Typed.')
})

test('a dialog gives the focus back, and back and forward retrace the screens', async ({ open }) => {
  const { page } = await open()
  await page.getByRole('button', { name: 'Find projects' }).click()
  await expect(page.getByRole('dialog')).toBeVisible()
  await page.keyboard.press('Escape')
  await expect(page.getByRole('button', { name: 'Find projects' })).toBeFocused()
  await goTo(page, 'History')
  await goTo(page, 'Settings')
  await goTo(page, 'Back')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('History')
  await goTo(page, 'Forward')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Settings')
})
