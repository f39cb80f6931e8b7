import { readFileSync } from 'node:fs'
import { expect, test } from './fixtures'
import { SHOP } from './shop.mjs'
import { apply, goTo, openFromPalette } from './steps'

const FILE = `${SHOP}/big/AGENTS.md`
const section = (title, lines) => `## ${title}\n\n${`- One more thing to know about ${title}.\n`.repeat(lines)}\n`
const read = (sandbox, name) => readFileSync(sandbox.path(name), 'utf8')

test('a section moves from the outline, and the fix for a cut can be altered', async ({ open, sandbox, foreword }) => {
  sandbox.write({
    'data/settings.json': JSON.stringify({ format: 1, agents: ['codex', 'opencode'] }),
    [FILE]: `# Big\n\n${section('History', 300)}${section('Style', 3)}${section('Mandatory checks', 500)}`,
  })
  foreword(['add', 'code/shop'])
  const { page } = await open(SHOP)
  await openFromPalette(page, 'big/AGENTS.md')
  await page.keyboard.type('Typed.\n\n')
  await page.getByRole('radio', { name: 'Outline' }).click()
  await expect(page.getByRole('group', { name: 'Codex' })).toContainText(/\d over/)
  await page.getByRole('button', { name: 'Move “Style”' }).click()
  await page.getByRole('menuitem', { name: /skill/ }).click()
  await page.getByRole('button', { name: 'Save and go on' }).click()
  await expect(page.getByRole('list', { name: 'When each agent gets it' })).toContainText('when the skill is picked')
  await page.getByRole('button', { name: 'Review' }).click()
  await apply(page)
  expect(read(sandbox, FILE)).toMatch(/^Typed/)
  expect(read(sandbox, `${SHOP}/.agents/skills/style/SKILL.md`)).toContain(section('Style', 3).trimEnd())

  await goTo(page, 'Findings')
  await page
    .getByRole('region', { name: /^Codex cuts/ })
    .getByRole('button', { name: 'Fix', exact: true })
    .first()
    .click()
  await page.getByRole('menuitem', { name: /^Move sections/ }).click()
  const outcome = page.getByRole('region', { name: 'Outcome' })
  await expect(outcome).toContainText(/Clears (\d) of \1/)
  await page.getByRole('checkbox', { name: /^History/ }).uncheck()
  await expect(outcome).toContainText('Codex loses')
  await page.getByRole('button', { name: 'Back to the proposal' }).click()
  await page.getByRole('button', { name: 'Review' }).click()
  await apply(page)
  expect(read(sandbox, FILE)).toContain(section('Mandatory checks', 500))
  expect(read(sandbox, `${SHOP}/big/docs/guidance/history-notes.md`)).toMatch(/^## History/)
})
