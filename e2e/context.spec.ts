import { expect, test } from './fixtures'
import { SHOP } from './shop.mjs'
import { apply } from './steps'

const described = (name) => `---\nname: ${name}\ndescription: Use it to ${name} the code.\n---\nDo it.\n`
const FILES = {
  'data/settings.json': JSON.stringify({
    format: 1,
    agents: ['shelley', 'claude-code', 'codex', 'gemini-cli', 'cursor'],
  }),
  'home/.claude/settings.json': JSON.stringify({
    enabledPlugins: { 'gone@nowhere': true },
    hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'SECRET' }] }] },
  }),
  'home/.claude/plugins/installed_plugins.json': '{',
  'home/.claude/skills/tidy/SKILL.md': described('tidy'),
  'home/.claude/skills/kit/.claude-plugin/plugin.json': '{ "name": "kit" }',
  'home/.claude/skills/kit/skills/lint/SKILL.md': described('lint'),
  'home/.claude/skills/kit/agents/review.md': described('review'),
}

test('a cell’s number is in every view and in the command, and a plugin is turned off from its row', async ({
  open,
  sandbox,
  foreword,
}) => {
  sandbox.write(FILES)
  foreword(['add', 'code/shop'])
  const { stdout } = foreword(['context', '--agent', 'claude-code'], { cwd: SHOP })
  const [, total] = /about ([\d,]+) tokens/.exec(stdout)
  expect(stdout).toMatch(
    /project guidance +\d+ +█[^]*Not counted[^]*! .*is not valid[^]*Plugin kit +\d+\s+S[^]*kit:lint +\d+/,
  )

  const { page, column } = await open()
  await page.getByRole('button', { name: `Claude Code in shop, tokens at the start: ${total}` }).click()
  await expect(column('Claude Code')).toContainText(`≈ ${total} tokens`)
  await page.getByRole('radio', { name: 'Context' }).click()
  await expect(page.getByRole('tab', { selected: true })).toContainText('Claude Code')
  await page.getByRole('radio', { name: 'Matrix' }).click()
  await page
    .getByRole('columnheader', { name: /^Claude Code/ })
    .getByRole('button', { name: `≈ ${total} tokens` })
    .click()
  await expect(page.getByRole('heading', { name: `Claude Code starts with about ${total} tokens` })).toBeVisible()
  await expect(page.getByRole('note')).toContainText('installed_plugins.json is not valid')
  await expect(page.getByRole('row', { name: /^Plugin gone/ })).toContainText('does not load')
  await expect(page.getByRole('row', { name: /^SessionStart/ })).toContainText('Turned on in ~/.claude/settings.json')

  await page.getByRole('button', { name: 'Turn off the plugin kit' }).click()
  await expect(page.getByRole('dialog')).toContainText(
    new RegExp(`${total} → \\d+ tokens at the start \\(saves \\d+\\)`),
  )
  await expect(page.getByRole('dialog')).not.toContainText('SECRET')
  await apply(page)
  await expect(page.getByRole('button', { name: 'Turn on the plugin kit' })).toBeVisible()
  await page.getByRole('button', { name: 'tidy', exact: true }).click()
  await expect(page.getByRole('heading', { level: 1 })).toContainText('tidy/SKILL.md')
})
