import { readFileSync, rmSync } from 'node:fs'
import { expect, test } from './fixtures'
import { SHOP } from './shop.mjs'

const WEB = `${SHOP}/apps/web`

test('shows each agent’s text, sources and differences, and copies the exact text @smoke', async ({
  open,
  foreword,
}) => {
  const { page, column, clipboard } = await open(WEB)
  await page.getByRole('button', { name: /5 differences/ }).click()
  await expect(page.getByText('Shelley gets only the path of apps/AGENTS.md.')).toBeVisible()
  // Only the lines in view are drawn.
  await column('nimlet').getByText('Project instructions.').hover()
  await page.mouse.wheel(0, 2000)
  await expect(column('nimlet')).toContainText('Use port 4000 on this laptop.')
  await expect(column('nimlet')).toContainText(/≈ \d+ tokens/)
  await expect(column('Luxe').getByText('removed: comment, line 5')).toBeVisible()
  await expect(column('Luxe').locator('del')).toHaveText('<!-- ask about the old cart -->')

  await column('nimlet')
    .getByRole('button', { name: /hidden by AGENTS.override.md/ })
    .click()
  await expect(column('nimlet')).toContainText('nimlet takes only the first of')

  await column('Luxe').getByRole('button', { name: /Copy/ }).click()
  await expect.poll(clipboard).toBe(foreword(['preview', '--agent', 'luxe'], { cwd: WEB }).stdout)

  await column('raunen')
    .getByRole('button', { name: /About raunen/ })
    .click()
  await expect(page.getByRole('dialog')).toContainText('After a restart.')
})

test('has tabs for on-read text, system files and skills', async ({ open, sandbox }) => {
  sandbox.write({ 'home/.nimlet/APPEND_SYSTEM.md': 'Answer in English.', [`${SHOP}/.nimlet/SYSTEM.md`]: 'Untrusted.' })
  const { page, column } = await open(SHOP)
  await expect(column('nimlet').getByRole('note')).toContainText('no saved answer')
  await column('nimlet').getByRole('tab', { name: 'System' }).click()
  await expect(column('nimlet').getByRole('tabpanel')).toContainText('Answer in English.')
  await column('nimlet').getByRole('tab', { name: 'Skills 1' }).click()
  await expect(column('nimlet').getByRole('tabpanel')).toContainText(/review.*offered.*release.*needs trust/)

  await page.getByRole('button', { name: 'File that the agent then reads' }).click()
  await page.keyboard.type('apps/api/rou')
  await page.getByRole('option', { name: 'routes.ts', exact: true }).click()
  await expect(column('Luxe').getByRole('tabpanel')).toContainText('Every route needs a contract test.')
  await expect(column('raunen').getByRole('tabpanel')).toContainText('attaches nothing on read')
})

test('updates when a file is changed, made or deleted', async ({ open, sandbox }) => {
  const { column } = await open(SHOP)
  await expect(column('raunen')).toContainText('Never edit')
  sandbox.write({ [`${SHOP}/AGENTS.md`]: 'Changed outside.' })
  await expect(column('raunen')).toContainText('Changed outside.')
  sandbox.write({ 'home/.config/raunen/AGENTS.md': 'Newly made.' })
  await expect(column('raunen')).toContainText('Newly made.')
  rmSync(sandbox.path(`${SHOP}/AGENTS.md`))
  await expect(column('raunen')).not.toContainText('Changed outside.')
  await expect(column('Shelley')).toContainText('broken link')
})

test('draws only what is in view of 500 KB, and goes to the cut', async ({ open, sandbox }) => {
  const lines = Array.from({ length: 10_000 }, (_, index) => `Rule ${index + 1} `.padEnd(49, '.'))
  sandbox.write({ [`${SHOP}/AGENTS.md`]: `${lines.join('\n')}\n` })
  const { column } = await open(SHOP)
  const text = column('Shelley').getByRole('region', { name: 'Shelley’s preamble' })
  await expect(text).toContainText('Rule 1 ')
  expect(await text.locator('.row').count()).toBeLessThan(100)
  await text.press('End')
  await expect(text).toContainText(/Rule 99\d\d /)

  await column('Luxe')
    .getByRole('button', { name: /loses lines 481 to 10,000/ })
    .click()
  await expect(column('Luxe').getByText('not sent: past the size limit, lines 481 to 10,000')).toBeInViewport()
})

test('keeps markup as text, and shows invisible characters', async ({ open, sandbox }) => {
  sandbox.write({ [`${SHOP}/AGENTS.md`]: '<img src=x onerror="document.title=1"> a\u200bb\u{e0068}\u{e0069}\r\n' })
  const { page, column } = await open(SHOP)
  await expect(column('nimlet')).toContainText('<img src=x onerror="document.title=1"> aZWSPbhidden text: hi')
  await expect(page.locator('main img')).toHaveCount(0)
})

test('answers who gets a sentence or a file', async ({ open }) => {
  const { page } = await open(WEB)
  const box = page.getByRole('textbox', { name: /sentence or file/ })
  const answers = page.getByRole('list', { name: 'Who gets it' }).getByRole('listitem')
  await box.fill('ask about the OLD cart')
  await expect(answers).toHaveText([/Shelley.*sent/, /nimlet.*sent/, /Luxe.*in a comment/, /raunen.*sent/])
  await box.fill('apps/api/AGENTS.md')
  await expect(answers).toHaveText([/listed only/, /not on its way/, /on read/, /not on its way/])
  await box.fill('words that are nowhere')
  await expect(page.getByText(/No guidance file of this project/)).toBeVisible()
})

test('has a matrix of files by agents', async ({ open }) => {
  const { page } = await open(SHOP)
  await page.getByRole('radio', { name: 'Matrix' }).click()
  const cells = page
    .getByRole('row', { name: /apps\/api\/AGENTS.md/ })
    .getByRole('cell')
    .getByRole('button')
  await expect(cells).toHaveText(['listed only', 'on read', 'on read', 'in a subfolder'])
  await cells.nth(1).click()
  await expect(page.getByText('nimlet gets it only once it reads a file in apps/api.')).toBeVisible()
})

test('compares two agents, or one agent in two folders', async ({ open }) => {
  const { page } = await open(SHOP)
  await page.getByRole('radio', { name: 'Diff' }).click()
  await expect(page.locator('[data-sign="−"]')).toHaveText([/Be brief/])
  await page.getByRole('combobox', { name: 'Agent on the left' }).selectOption('nimlet')
  await expect(page.getByText('Choose a second agent or folder')).toBeVisible()
  await page.getByRole('combobox', { name: 'Agent on the left' }).selectOption('raunen')
  await expect(page.getByText('No difference')).toBeVisible()
  await page.getByRole('button', { name: 'Folder on the right' }).click()
  await page.keyboard.type('apps/api')
  await page.keyboard.press('Enter')
  await expect(page.locator('[data-sign="+"]')).toHaveText([/Apps share types/, /contract test/])
})

test('remembers the chosen agents', async ({ open, sandbox }) => {
  const first = await open(SHOP)
  await first.page.getByRole('button', { name: 'Agents 4' }).click()
  await first.page.getByRole('checkbox', { name: /nimlet/ }).click()
  await expect(first.column('nimlet')).toHaveCount(0)
  // The page shows the choice before it sends it, and a test can close the browser in between.
  await expect.poll(() => readFileSync(sandbox.path('data/settings.json'), 'utf8')).not.toContain('nimlet')
  const { page } = await open(SHOP)
  await expect(page.getByRole('button', { name: 'Agents 3' })).toBeVisible()
})
