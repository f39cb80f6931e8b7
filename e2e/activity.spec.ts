import { existsSync, readFileSync, rmSync } from 'node:fs'
import { transcriptTree, writeTranscripts } from '../conformance/replay.mjs'
import { expect, test } from './fixtures'
import { apply, goTo } from './steps'
import { skillFile, transcript } from './transcripts.mjs'

const CASE = 'claude-code-uses'

test.skip(process.platform !== 'linux', 'The transcripts were recorded on Linux.')

test.beforeEach(({ sandbox }) => {
  rmSync(sandbox.home, { recursive: true })
  const settings = JSON.stringify({ format: 1, agents: ['claude-code', 'luxe'] })
  sandbox.write({ ...transcriptTree(CASE).files, 'home/shop/web/a.js': '', 'data/settings.json': settings })
})

async function allow(page) {
  await goTo(page, 'Activity')
  await page.getByRole('button', { name: 'Read my transcripts' }).press('Enter')
}

test('a recorded run confirms the preview, and its unused skill is turned off', async ({ open, sandbox }) => {
  writeTranscripts(sandbox, CASE, { hours: -1 })
  const { page, column } = await open('home/shop')
  await expect(column('Claude Code')).toContainText('Run the tests.')
  await expect(page.getByText('your run')).toHaveCount(0)
  expect(existsSync(sandbox.path('data/activity.json'))).toBe(false)

  await allow(page)
  await expect(page.getByRole('table', { name: 'Runs', exact: true })).toContainText(/Claude Code.*~\/shop confirmed/)
  await page.getByRole('radio', { name: 'Use' }).click()
  await expect(
    page
      .getByRole('row', { name: /^deploy/ })
      .getByRole('cell')
      .nth(1),
  ).toHaveText('2')
  await expect(page.getByText(/^This skill costs \d+ tokens in each run and was not used in 1 day/)).toBeVisible()
  const tick = page.getByRole('checkbox', { name: /^Turn off idle/ })
  await tick.uncheck()
  await goTo(page, 'Preview')
  await goTo(page, 'Activity')
  await expect(tick).not.toBeChecked()
  await tick.check()
  await page.getByRole('button', { name: 'Turn off 1 skill' }).click()
  await apply(page)
  expect(readFileSync(sandbox.path('home/.claude/settings.json'), 'utf8')).toContain('"idle": "off"')
  await expect(page.getByRole('button', { name: /^Turn off/ })).toHaveCount(0)

  await goTo(page, 'Preview')
  await expect(column('Claude Code')).toContainText(/Matches your run of (today|yesterday), version \d/)
  await expect(column('Luxe')).toContainText('Its transcripts are not read')
  await page.getByRole('radio', { name: 'Context' }).click()
  await page.getByRole('tab', { name: /^Claude Code/ }).click()
  await expect(page.getByRole('row', { name: /^SessionStart \d+ .*Measured in your run/ })).toBeVisible()
  await page.getByRole('radio', { name: 'Text', exact: true }).click()
  await page.getByRole('button', { name: /^Change folder/ }).click()
  await page.getByRole('option', { name: /^web/ }).click()
  await expect(column('Claude Code')).toContainText('No run was found in this folder')
  await page.getByRole('navigation', { name: 'Working folder' }).getByRole('button', { name: '~/shop' }).click()

  sandbox.write({ 'home/shop/AGENTS.md': 'Run no tests.\n' })
  await page.getByRole('button', { name: /^Changed since your run/ }).click()
  await expect(page.getByRole('dialog')).toContainText(/−Run the tests\.\+Run no tests\./)
})

test('runs weigh findings, a report has none of the user’s text, and another window can stop and forget', async ({
  open,
  sandbox,
}) => {
  sandbox.write({ 'home/shop/AGENTS.md': 'Feed the [walrus](gone.md).\n' })
  writeTranscripts(sandbox, CASE, { hours: 1 })
  const { page, clipboard, electron } = await open()
  await allow(page)
  await goTo(page, 'Dashboard')
  await page.getByRole('region', { name: 'Where you start agents most' }).getByText('Add 1 project').click()
  await goTo(page, 'Findings')
  await expect(page.getByText('Touched 1 of your 1 run in 1 day').first()).toBeVisible()

  await goTo(page, 'Activity')
  await page.getByRole('table', { name: 'Runs', exact: true }).getByRole('button').press('Enter')
  await expect(page.getByRole('dialog')).toContainText('Feed the [walrus]')
  await page.getByRole('button', { name: 'Copy as a bug report' }).click()
  await expect.poll(clipboard).toContain('Claude Code')
  expect(await clipboard()).not.toMatch(/walrus|Run the tests|shop/)

  // The desktop app has one window.
  const other = electron ? page : await page.context().newPage()
  await (electron ? page.keyboard.press('Escape') : other.goto(page.url()))
  await goTo(other, 'Settings')
  await other.getByRole('button', { name: 'Stop and forget…' }).click()
  await other.getByRole('button', { name: 'Stop and forget', exact: true }).click()
  await expect(other.getByText('Foreword does not read your agents’ transcripts.')).toBeVisible()
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await goTo(page, 'Activity')
  await expect(page.getByRole('heading', { name: 'Foreword is not reading your transcripts' })).toBeVisible()
  expect(existsSync(sandbox.path('data/activity.json'))).toBe(false)
})

test('start folders are offered, namesakes are told apart, and findings follow the runs', async ({
  open,
  sandbox,
  foreword,
}) => {
  let runs = 0
  function ran(folder, times) {
    for (const end = runs + times; runs < end; runs++) {
      const skills = [sandbox.path(`${folder}/.agents/skills/post/SKILL.md`)]
      const text = transcript({ id: runs, cwd: sandbox.path(folder), time: Date.now(), skills })
      sandbox.write({ [`home/.codex/sessions/rollout-${runs}.jsonl`]: text })
    }
  }
  sandbox.write({
    'data/settings.json': JSON.stringify({ format: 1, agents: ['codex'] }),
    'home/shop/AGENTS.md': 'Feed the [walrus](gone.md).\n',
    'home/shop/.agents/skills/post/SKILL.md': skillFile('post'),
    'home/far/blog/.agents/skills/post/SKILL.md': skillFile('post'),
    'home/far/blog/AGENTS.md': 'A long line of guidance.\n'.repeat(2000),
  })
  ran('home/shop', 2)
  ran('home/far/blog', 1)
  const { page } = await open('home/shop/web')
  await allow(page)
  await page.getByRole('radio', { name: 'Use' }).click()
  await expect(page.getByText('Codex · ~/far/blog/.agents/skills/post/SKILL.md')).toBeVisible()
  expect(foreword(['activity']).stdout).toContain('post (~/far/blog/.agents/skills/post/SKILL.md)')
  await goTo(page, 'Preview')
  await page.getByRole('button', { name: /^Change folder/ }).click()
  await expect(page.getByRole('group', { name: 'Where you start agents' })).toContainText(/blog\s*1 run/)
  await page.keyboard.press('Escape')

  await goTo(page, 'Dashboard')
  await page.getByRole('button', { name: /^Find (my )?projects/ }).click()
  await page.getByRole('dialog').getByRole('checkbox', { name: /blog/ }).check()
  await page.getByRole('dialog').getByRole('checkbox', { name: /shop/ }).check()
  await page.getByRole('dialog').getByRole('button', { name: 'Add 2 projects' }).click()

  await goTo(page, 'Findings')
  const first = page.locator('.findings > *').first()
  await expect(first).toContainText('Touched 2 of your 3 runs')
  await expect(first).toContainText('gone.md')
  ran('home/far/blog', 3)
  await page.evaluate(() => window.dispatchEvent(new Event('focus')))
  await expect(first).toContainText('Touched 4 of your 6 runs')
  await expect(first).not.toContainText('gone.md')
})
