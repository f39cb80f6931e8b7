import { readFileSync, rmSync } from 'node:fs'
import { expect, test } from './fixtures'
import { SHOP } from './shop.mjs'

const choose = (sandbox, agents) => sandbox.write({ 'data/settings.json': JSON.stringify({ format: 1, agents }) })

test('the agents are first guessed from what is installed, and a choice is kept', async ({ open, sandbox }) => {
  rmSync(sandbox.path('data/settings.json'))
  sandbox.write({ 'home/.codex': { dir: true } })
  let { page } = await open(SHOP)
  await page.getByRole('button', { name: 'Settings' }).click()
  await expect(page.getByRole('checkbox', { name: /^Codex.*found ~\/\.codex/ })).toBeChecked()
  await expect(page.getByRole('checkbox', { name: /^Luxe/ })).not.toBeChecked()
  await page.getByRole('checkbox', { name: /^Luxe/ }).check()
  await page.getByRole('button', { name: 'Preview', exact: true }).click()
  await expect(page.getByRole('region', { name: 'Luxe', exact: true })).toBeVisible()
  await expect.poll(() => readFileSync(sandbox.path('data/settings.json'), 'utf8')).toContain('luxe')
  ;({ page } = await open(SHOP))
  await expect(page.getByRole('region', { name: 'Luxe', exact: true })).toBeVisible()
})

test('a variable can be overridden, and reset @smoke', async ({ open, sandbox }) => {
  choose(sandbox, ['codex'])
  sandbox.write({ 'home/.codex/AGENTS.md': 'From the usual home.', 'home/work/AGENTS.md': 'From the work home.' })
  const { page, column } = await open(SHOP)
  await expect(column('Codex')).toContainText('From the usual home.')
  await page.getByRole('button', { name: 'Settings' }).click()
  await page.getByRole('textbox', { name: 'CODEX_HOME' }).fill(sandbox.path('home/work'))
  await page.getByRole('button', { name: 'Preview', exact: true }).click()
  await expect(column('Codex')).toContainText('From the work home.')
  await page.getByRole('button', { name: 'Settings' }).click()
  await page.getByRole('button', { name: 'Reset CODEX_HOME' }).click()
  await page.getByRole('button', { name: 'Preview', exact: true }).click()
  await expect(column('Codex')).toContainText('From the usual home.')
})

test('each column says how it is known, and Cursor claims no exact text', async ({ open, sandbox }) => {
  choose(sandbox, ['claude-code', 'cursor'])
  sandbox.write({ [`${SHOP}/CLAUDE.local.md`]: 'See @docs/style.md', [`${SHOP}/docs/style.md`]: 'Two spaces.' })
  const { column } = await open(SHOP)
  await expect(column('Claude Code')).toContainText(/recorded from the program, \d/)
  await expect(column('Claude Code')).toContainText('Two spaces.')
  await expect(column('Claude Code').getByRole('button', { name: /imported.*docs\/style\.md/ })).toBeVisible()
  await expect(column('Cursor')).toContainText('from its docs')
  await expect(column('Cursor')).toContainText('No exact text')
})
