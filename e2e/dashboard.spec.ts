import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs'
import { expect, test } from './fixtures'
import { SHOP } from './shop.mjs'

const OTHERS = {
  'home/code/mobile': { git: true },
  'home/code/mobile/GEMINI.md': 'Test on a real phone.\n',
  'home/code/shop-fix': { worktree: SHOP },
}
const rowOf = (page, name) => page.getByRole('row').filter({ has: page.getByText(name, { exact: true }) })
const names = (page) => page.locator('.dashboard tbody th b')

test('a first run shows what is there, and reaches a dashboard in two clicks @smoke', async ({ open, sandbox }) => {
  sandbox.write({ ...OTHERS, 'home/.nimlet': { dir: true } })
  const { page } = await open()
  await expect(page.getByRole('region', { name: 'Agents on this machine' })).toContainText('nimlet')
  await expect(page.getByRole('region', { name: 'Your personal files' })).toContainText('~/.agents/AGENTS.md')
  await page.getByRole('button', { name: 'Find projects' }).click()
  await page.getByRole('button', { name: 'Add 3 projects' }).click()
  await expect(names(page)).toHaveText(['Personal', 'mobile', 'shop', 'shop-fix'])
  await expect(rowOf(page, 'shop-fix').getByLabel('worktree', { exact: true })).toBeVisible()
  // Luxe has personal text, which must not mask this.
  await expect(page.getByRole('button', { name: /^Luxe in mobile: misses all files/ })).toBeVisible()
})

test('only ticked repositories are added, and removing one leaves its folder', async ({ open, sandbox }) => {
  sandbox.write({ ...OTHERS, 'home/Documents/thesis/.git/HEAD': '' })
  const { page } = await open()
  await page.getByRole('button', { name: 'Find projects' }).click()
  await expect(page.getByRole('checkbox')).toHaveCount(3)
  await page.getByRole('button', { name: 'Search all of home' }).click()
  await page.getByRole('checkbox', { name: /^thesis/ }).uncheck()
  await page.getByRole('checkbox', { name: /^shop-fix/ }).uncheck()
  await page.getByRole('button', { name: 'Add 2 projects' }).click()
  await page.getByRole('button', { name: 'Actions for mobile' }).click()
  await page.getByRole('menuitem', { name: 'Remove from the list' }).click()
  await expect(names(page)).toHaveText(['Personal', 'shop'])
  expect(existsSync(sandbox.path('home/code/mobile/GEMINI.md'))).toBe(true)

  await page.getByRole('button', { name: 'Add project' }).click()
  await page.getByRole('combobox', { name: 'Folder' }).fill('~/code/mobile')
  await page.getByRole('option', { name: /^Open/ }).click()
  await expect(names(page)).toHaveText(['Personal', 'mobile', 'shop'])
})

test('a dropped folder and `foreword add` both show at once @smoke', async ({ open, sandbox, foreword }) => {
  sandbox.write(OTHERS)
  const { page } = await open()
  await expect(page.getByRole('button', { name: 'Find projects' })).toBeVisible()
  await page.evaluate(
    (address) => {
      const dataTransfer = new DataTransfer()
      dataTransfer.setData('text/uri-list', address)
      dispatchEvent(new DragEvent('drop', { dataTransfer }))
    },
    `file://${sandbox.path(SHOP)}`,
  )
  await expect(names(page)).toHaveText(['Personal', 'shop'])
  expect(foreword(['add', 'code/mobile']).status).toBe(0)
  await expect(names(page)).toHaveText(['Personal', 'mobile', 'shop'])
})

test('rows sort, filter and pin, and a cut in a subfolder opens there', async ({ open, sandbox, foreword }) => {
  sandbox.write({ ...OTHERS, [`${SHOP}/apps/api/AGENTS.md`]: { parts: [['- A rule.\n', 8000]] } })
  foreword(['add', 'code/shop', 'code/mobile'])
  const { page, column } = await open()
  const cut = page.getByRole('button', { name: /^nimlet in shop: .*cut in apps\/api/ })
  await expect(cut.locator('.badge')).toContainText('cut')
  await page.getByRole('button', { name: 'nimlet', exact: true }).click()
  await expect(names(page)).toHaveText(['Personal', 'shop', 'mobile'])
  await page.getByRole('button', { name: 'Actions for mobile' }).click()
  await page.getByRole('menuitem', { name: 'Pin' }).click()
  await expect(names(page)).toHaveText(['Personal', 'mobile', 'shop'])
  await page.getByRole('searchbox', { name: 'Filter projects' }).fill('sho')
  await expect(names(page)).toHaveText(['Personal', 'shop'])
  await cut.click()
  await expect(column('nimlet')).toContainText('loses lines')
})

test('outside changes show live and after a restart, and deep new files on focus', async ({
  open,
  sandbox,
  foreword,
}) => {
  foreword(['add', 'code/shop'])
  let { page } = await open()
  const changes = () => page.getByRole('region', { name: 'Changed since you last looked' }).getByRole('listitem')
  await expect(page.getByText('up to date')).toBeVisible()
  sandbox.write({ [`${SHOP}/apps/AGENTS.md`]: 'Rewritten.', [`${SHOP}/GEMINI.md`]: 'New.' })
  await expect(changes()).toHaveText([/edited.*apps\/AGENTS.md/, /added.*GEMINI.md/])
  await page.getByRole('button', { name: 'Mark seen' }).click()
  await expect(changes()).toHaveCount(0)

  sandbox.write({ [`${SHOP}/packages/types/AGENTS.md`]: 'Deep.' })
  await page.evaluate(() => dispatchEvent(new Event('focus')))
  await expect(changes()).toHaveText([/added.*packages\/types\/AGENTS.md/])
  await page.waitForTimeout(300)
  ;({ page } = await open(undefined, () => rmSync(sandbox.path(`${SHOP}/GEMINI.md`))))
  await expect(changes()).toHaveText([/deleted.*GEMINI.md/, /added.*packages/])
})

test('a project that is moved stays listed, and comes back', async ({ open, sandbox, foreword }) => {
  foreword(['add', 'code/shop'])
  const { page } = await open()
  await expect(page.getByText('up to date')).toBeVisible()
  renameSync(sandbox.path(SHOP), sandbox.path('home/code/away'))
  await expect(rowOf(page, 'shop')).toContainText('moved or deleted')
  renameSync(sandbox.path('home/code/away'), sandbox.path(SHOP))
  await expect(page.getByRole('button', { name: /^Luxe in shop/ })).toBeVisible()
})

test('the project page shows loads, readers and links, and takes options @smoke', async ({ open, foreword }) => {
  foreword(['add', 'code/shop'])
  const { page } = await open()
  await page.getByRole('navigation', { name: 'Main' }).getByRole('button', { name: 'shop' }).click()
  await expect(page.getByRole('row', { name: /^shop/ })).toContainText('64 KB left')
  await expect(page.getByRole('row', { name: /^CLAUDE.md/ })).toContainText('→ AGENTS.md')
  await expect(page.getByRole('row', { name: /^AGENTS.override.md/ }).locator('.badge')).toHaveText(['nimlet'])

  await page.getByRole('checkbox', { name: /Never write here/ }).click()
  await page.getByRole('button', { name: 'Exclude a folder' }).click()
  await page.getByRole('combobox', { name: 'Folder' }).fill('apps/web')
  await page.getByRole('option', { name: /^Open/ }).click()
  await expect(page.getByRole('row', { name: /^AGENTS.override.md/ })).toHaveCount(0)
  const [shop] = JSON.parse(foreword(['projects', '--json']).stdout)
  expect(shop).toMatchObject({ readOnly: true, exclude: ['apps/web'] })
  expect(shop.files.map(({ path }) => path).join()).not.toContain('web')
})

test('the personal page shows every place, with links and copies', async ({ open, sandbox }) => {
  sandbox.write({
    'home/.nimlet/AGENTS.md': { link: '../.agents/AGENTS.md' },
    'home/.config/raunen/AGENTS.md': 'Be brief. Prefer small diffs.\r\n',
  })
  const { page } = await open()
  await page.getByRole('button', { name: 'Personal files' }).click()
  const place = (path) =>
    page.getByRole('listitem').filter({ has: page.getByRole('button', { name: path, exact: true }) })
  await expect(place('~/.nimlet/AGENTS.md')).toContainText('link to ~/.agents/AGENTS.md')
  await expect(place('~/.config/raunen/AGENTS.md')).toContainText('copy of ~/.agents/AGENTS.md')
  await expect(place('~/.nimlet/CLAUDE.md')).toContainText('not there')
})

test('the palette finds projects, skills, text and actions', async ({ open, sandbox, foreword }) => {
  sandbox.write({ [`${SHOP}/GEMINI.md`]: { base64: Buffer.from('\uFEFFcontract test', 'utf16le').toString('base64') } })
  foreword(['add', 'code/shop'])
  const { page } = await open()
  await expect(page.getByText('up to date')).toBeVisible()
  await page.keyboard.press('ControlOrMeta+k')
  const box = page.getByRole('combobox', { name: 'Search or jump' })
  await box.fill('release')
  await expect(page.getByRole('group', { name: 'Skills' })).toContainText('release/SKILL.md')
  await box.fill('CONTRACT  test')
  await expect(page.getByRole('group', { name: 'Text' })).toContainText('apps/api/AGENTS.md:1')
  await expect(page.getByRole('dialog')).toContainText(/not saved as UTF-8.*GEMINI.md/)
  await box.fill('shop')
  await box.press('Enter')
  await expect(page.getByRole('heading', { name: 'shop' })).toBeVisible()
  await page.keyboard.press('ControlOrMeta+Shift+f')
  await page.getByRole('searchbox').fill('tests')
  await expect(page.getByRole('region', { name: 'Matches' })).toContainText('beside their tests')
})

test('a damaged list of projects is set aside, with a message', async ({ open, sandbox }) => {
  sandbox.write({ 'data/projects.json': '{"format": 1, "projects": [' })
  const { page } = await open()
  await expect(page.getByText(/projects.json was damaged/)).toBeVisible()
  expect(readdirSync(sandbox.path('data')).filter((name) => name.startsWith('projects.json.damaged'))).toHaveLength(1)
})
