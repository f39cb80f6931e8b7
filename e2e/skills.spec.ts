import { chmodSync, existsSync, readFileSync, readlinkSync, renameSync, statSync, unlinkSync } from 'node:fs'
import { expect, test } from './fixtures'
import { SHOP } from './shop.mjs'
import { apply, editorOf, goTo } from './steps'

const RELEASE = `${SHOP}/.agents/skills/release`

test.beforeEach(({ sandbox, foreword }) => {
  sandbox.write({
    'data/settings.json': JSON.stringify({ format: 1, agents: ['raunen', 'claude-code', 'codex', 'pi'] }),
    [`${RELEASE}/tag.sh`]: 'git tag\n',
    [`${SHOP}/.agents/skills/broken/SKILL.md`]: '---\nname: broken\ndescription: Use when: never\n---\nText.\n',
    [`${SHOP}/.agents/skills/review/SKILL.md`]:
      '---\nname: review\ndescription: The shop’s own review.\n---\nCheck errors.\n',
    [`${SHOP}/.claude/commands/ship.md`]: 'Ship it.\n',
  })
  chmodSync(sandbox.path(`${RELEASE}/tag.sh`), 0o755)
  foreword(['add', 'code/shop'])
})

const names = (page) => page.locator('.skill-table tbody b')
const verdictOf = (page, agent) =>
  page
    .getByRole('region', { name: 'Who gets it' })
    .getByRole('listitem')
    .filter({ has: page.locator('b', { hasText: agent }) })
async function openCatalog(open) {
  const { page } = await open()
  await goTo(page, 'Skills')
  await expect(names(page)).toHaveText(['broken', 'release', 'review', 'review'])
  return page
}

test('the catalog is searched and filtered, and copies are compared @smoke', async ({ open }) => {
  const page = await openCatalog(open)
  await page.getByRole('combobox', { name: 'State' }).selectOption('rejected')
  await expect(names(page)).toHaveText(['broken'])
  await page.getByRole('combobox', { name: 'State' }).selectOption('')
  await page.getByRole('radio', { name: 'Commands and prompts' }).click()
  await expect(names(page)).toHaveText(['ship'])
  await page.getByRole('radio', { name: 'Skills' }).click()
  await page.getByRole('searchbox').fill('shop’s own')
  await page.getByRole('button', { name: /^review.*2 that differ/ }).click()
  await page.getByRole('region', { name: 'Others with this name' }).getByRole('button', { name: 'Compare' }).click()
  await expect(page.getByRole('dialog')).toContainText('Review a diff for mistakes')
})

test('verdicts are given for a folder, and follow an edit', async ({ open }) => {
  const page = await openCatalog(open)
  await page.getByRole('button', { name: 'Folder where the agent starts' }).click()
  await page.getByRole('combobox', { name: 'Folder' }).fill('~/code/shop')
  await page.getByRole('option', { name: /^Open/ }).click()
  await expect(page.getByRole('row', { name: /review in Personal/ })).toContainText('shadowed')
  await page.getByRole('button', { name: /^broken/ }).click()
  await expect(verdictOf(page, 'pi')).toContainText(/rejected.*not in quotes/)
  await expect(verdictOf(page, 'Codex')).toContainText('- broken: (file:')

  await page.getByRole('button', { name: 'Edit', exact: true }).click()
  await expect(page.getByRole('note', { name: 'Format' })).toContainText('not valid')
  await editorOf(page).press('ControlOrMeta+a')
  await page.keyboard.press('Delete')
  await page.keyboard.insertText('---\nname: broken\ndescription: Mended.\n---\nText.\n')
  await expect(page.getByRole('note', { name: 'Format' })).not.toContainText('not valid')
  await expect(page.getByRole('listitem').filter({ hasText: /^pi/ })).toContainText('in 1 project')
})

test('a skill is shared by a link, which is undone, and is turned off and on', async ({ open, sandbox }) => {
  const page = await openCatalog(open)
  await page.getByRole('button', { name: /^release/ }).click()
  await expect(page.getByRole('region', { name: 'Bundled files' })).toContainText(/tag.sh\s*script/)
  await expect(verdictOf(page, 'Claude Code')).toContainText('not searched')
  await page.getByRole('button', { name: 'Make available to…' }).click()
  await page.getByRole('button', { name: 'Review', exact: true }).click()
  await expect(page.getByRole('list', { name: 'Effect on each agent' })).toContainText(
    'is now offered the skill release',
  )
  await apply(page)
  await expect(verdictOf(page, 'Claude Code')).toContainText('offered')
  expect(readlinkSync(sandbox.path(`${SHOP}/.claude/skills/release`))).toBe('../../.agents/skills/release')
  await page.getByRole('button', { name: 'Undo', exact: true }).click()
  await apply(page)
  expect(existsSync(sandbox.path(`${SHOP}/.claude/skills`))).toBe(false)

  await page.getByRole('button', { name: 'Turn off for Codex' }).click()
  await apply(page)
  await expect(verdictOf(page, 'Codex')).toContainText('turned off')
  await page.getByRole('button', { name: 'Turn on for Codex' }).click()
  await apply(page)
  await expect(verdictOf(page, 'Codex')).toContainText('name only')
})

test('many skills move at once with their run bits, and one is renamed and imported @full', async ({
  open,
  sandbox,
}) => {
  const page = await openCatalog(open)
  await page.getByRole('checkbox', { name: 'Select release in shop' }).check()
  await page.getByRole('checkbox', { name: 'Select broken in shop' }).check()
  await page.getByRole('button', { name: 'More skill actions' }).click()
  await page.getByRole('menuitem', { name: 'Copy or move…' }).click()
  await page.getByRole('radio', { name: 'Move' }).click()
  await page.getByRole('button', { name: 'Review', exact: true }).click()
  await apply(page)
  expect(statSync(sandbox.path('home/.agents/skills/release/tag.sh')).mode & 0o100).toBe(0o100)
  expect(existsSync(sandbox.path(RELEASE))).toBe(false)

  // raunen had it too, and enters no linked folder, so it has been given a copy.
  await page.getByRole('button', { name: /^release Personal 2 copies/ }).click()
  await page.getByRole('button', { name: 'More skill actions' }).click()
  await page.getByRole('menuitem', { name: 'Rename…' }).click()
  await page.getByRole('textbox', { name: 'New name' }).fill('publish')
  await page.keyboard.press('Enter')
  await apply(page)
  expect(readFileSync(sandbox.path('home/.agents/skills/publish/SKILL.md'), 'utf8')).toContain('name: publish')
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('publish')
  await page.goBack()

  sandbox.write({ 'home/downloads/pdf/SKILL.md': '---\nname: pdf\ndescription: Read PDFs.\n---\nText.\n' })
  await page.getByRole('button', { name: 'Add skills' }).click()
  await page.getByRole('button', { name: 'Choose a folder' }).click()
  await page.getByRole('combobox', { name: 'Folder' }).fill('~/downloads')
  await page.getByRole('option', { name: /^Open/ }).click()
  await page.getByRole('button', { name: 'Find skills' }).click()
  await page.getByRole('button', { name: 'Review 1 skill' }).click()
  await apply(page)
  await expect(names(page)).toContainText(['pdf', 'publish'])
})

test('deleting a skill that is linked in offers the link first', async ({ open, sandbox }) => {
  sandbox.write({
    'home/kit/skills/pdf/SKILL.md': '---\nname: pdf\ndescription: Read PDFs.\n---\nText.\n',
    'home/.claude/skills/pdf': { link: '../../kit/skills/pdf' },
  })
  const { page } = await open()
  await goTo(page, 'Skills')
  await page.getByRole('button', { name: /^pdf/ }).click()
  await page.getByRole('button', { name: 'More skill actions' }).click()
  await page.getByRole('menuitem', { name: 'Delete…' }).click()
  await expect(page.getByRole('radio', { name: 'Remove the link' })).toBeChecked()
  await page.getByRole('button', { name: 'Review', exact: true }).click()
  await apply(page)
  const has = (name) => existsSync(sandbox.path(`home/${name}/SKILL.md`))
  expect([has('.claude/skills/pdf'), has('kit/skills/pdf')]).toEqual([false, true])
})

test('a page follows a skill whose folder another program has turned into a link', async ({ open, sandbox }) => {
  sandbox.write({ 'home/.claude/skills/pdf/SKILL.md': '---\nname: pdf\ndescription: Read PDFs.\n---\nText.\n' })
  const { page } = await open()
  await goTo(page, 'Skills')
  await page.getByRole('button', { name: /^pdf/ }).click()
  const about = page.getByRole('region', { name: 'About' })
  await expect(about).toContainText('~/.claude/skills/pdf/SKILL.md')
  renameSync(sandbox.path('home/.claude/skills/pdf'), sandbox.path('home/pdf'))
  sandbox.write({ 'home/.claude/skills/pdf': { link: '../../pdf' } })
  await expect(about).toContainText(/~\/pdf\/SKILL\.md.*linked from ~\/\.claude\/skills\/pdf/s)
  unlinkSync(sandbox.path('home/.claude/skills/pdf'))
  renameSync(sandbox.path('home/pdf'), sandbox.path('home/.claude/skills/pdf'))
  await expect(about).not.toContainText('linked from')
  await expect(about).toContainText('~/.claude/skills/pdf/SKILL.md')
})

test('a message to raunen completes a skill, and shows what goes out', async ({ open, sandbox }) => {
  sandbox.write({ 'home/.config/raunen/skills.json': '{ "style": { "prompt": "Be plain." } }' })
  const { page } = await open()
  await goTo(page, 'Skills')
  await page.getByRole('radio', { name: 'Try a message' }).click()
  await page.getByRole('textbox', { name: 'Message' }).pressSequentially('use #S')
  await expect(page.getByRole('group', { name: 'Matching skills' })).toHaveText('style')
  await page.keyboard.press('Tab')
  await expect(page.getByRole('region', { name: 'What goes out' })).toContainText('use #style [skill: style] Be plain.')
})
