import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { startServer } from './doors.mjs'
import { expect, test } from './fixtures'
import { SHOP } from './shop.mjs'
import { apply, editorOf, goTo, openFromPalette } from './steps'

const FILE = `${SHOP}/apps/api/AGENTS.md`
const KEY = ['sk', 'Zq7Lm2Xv9Rt4Bn8Kc3Wd6Hy1Pf5Gs0JaUe'].join('-')
const read = (sandbox, name) => readFileSync(sandbox.path(name), 'utf8')
const button = (page, name) => page.getByRole('button', { name, exact: true })

test.beforeEach(({ foreword }) => void foreword(['add', 'code/shop']))

test('seven tabs can save, and hear of changes after the first has closed', async ({ chromium, open, sandbox }) => {
  test.skip(!chromium, 'Only a browser has tabs.')
  const { page: first } = await open()
  let page
  for (let tabs = 1; tabs < 7; tabs++) {
    page = await first.context().newPage()
    await page.goto(first.url())
  }
  await openFromPalette(page, 'api/AGENTS.md')
  await page.keyboard.type('Seventh. ')
  await button(page, 'Save').click()
  await expect.poll(() => read(sandbox, FILE)).toContain('Seventh.')
  await expect(page.getByText('unsaved', { exact: true })).toHaveCount(0)
  await first.close()
  sandbox.write({ [FILE]: 'From outside.\n' })
  await expect(editorOf(page)).toContainText('From outside.')
})

test('text typed after the server has died follows the page to a new one', async ({ chromium, sandbox }) => {
  test.skip(!chromium, 'The desktop has no server.')
  let server = await startServer(sandbox)
  const page = await (await chromium.newContext()).newPage()
  try {
    await page.goto(server.address)
    await openFromPalette(page, 'api/AGENTS.md')
    const { hash } = new URL(page.url())
    for (const [word, args] of [
      ['Same port. ', ['--port', new URL(server.address).port]],
      ['New port. ', []],
    ]) {
      await server.close()
      await editorOf(page).pressSequentially(word)
      await expect(page.getByText('not kept on the disk')).toBeVisible()
      const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()])
      expect(readFileSync(await download.path(), 'utf8')).toContain(word)
      server = await startServer(sandbox, args)
      await button(page, 'Reconnect…').click()
      await page.getByRole('textbox', { name: 'The new address' }).fill(server.address)
      await page.keyboard.press('Enter')
      await expect(page).toHaveURL(server.address + hash)
      await expect(page.getByRole('alert')).toHaveCount(0)
      await expect(page.getByText('The server has stopped')).toHaveCount(0)
    }
    await goTo(page, 'Files')
    await button(page, 'Save').click()
    await expect.poll(() => read(sandbox, FILE)).toContain('Same port. New port. ')
    await expect.poll(() => readdirSync(sandbox.path('data/drafts'))).toEqual([])
  } finally {
    await page.context().close()
    await server.close()
  }
})

test('a credential is masked in a merge and in Compare, saved whole, and traced by Forget', async ({
  open,
  sandbox,
}) => {
  sandbox.write({ [FILE]: `Use ${KEY}\n`, [`${SHOP}/apps/web/AGENTS.md`]: `Also ${KEY}\n` })
  const { page } = await open()
  await openFromPalette(page, 'api/AGENTS.md')
  await page.keyboard.type('Mine.\n')
  sandbox.write({ [FILE]: `Use ${KEY}\nTheirs.\n` })
  for (const name of ['On the disk', 'Your text'])
    await expect(page.getByRole('textbox', { name })).toContainText('Use sk-Z…')
  await page.getByRole('textbox', { name: 'Your text' }).pressSequentially('!')
  await button(page, 'Take the disk’s').click()
  await button(page, 'Compare…').click()
  await expect(page.getByRole('dialog')).toContainText('Use sk-Z…')
  await button(page, 'Open it').click()
  await button(page, 'Combine both').click()
  await button(page, 'Save').click()
  await expect.poll(() => read(sandbox, FILE)).toBe(`!Mine.\nUse ${KEY}\nTheirs.\n`)

  await page.getByRole('button', { name: /^Save AGENTS.md/ }).click()
  await button(page, 'Compare').click()
  await expect(page.getByRole('dialog')).toContainText('Use sk-Z…')
  await button(page, 'Cancel').click()
  await button(page, 'File actions').click()
  await page.getByRole('menuitem', { name: 'Forget its history…' }).click()
  await button(page, 'Forget it').click()
  const left = page.getByRole('list', { name: 'Where copies remain' }).getByRole('listitem')
  await expect(left).toContainText([/Line 2 of .*api\/AGENTS.md/, /The history of .*web\/AGENTS.md/])
  await expect(page.locator('.timeline > li')).toHaveCount(1)
  await button(page, 'Forget that too').click()
  await expect(left).toContainText([/Line 2 of .*api\/AGENTS.md/, /Line 1 of .*web\/AGENTS.md/])
})

test('Forget names a draft that only the page holds @full', async ({ open, sandbox }) => {
  sandbox.write({ [FILE]: `Use ${KEY}\n`, 'data/drafts': 'A file is in the way.' })
  const { page } = await open()
  await openFromPalette(page, 'api/AGENTS.md')
  await page.keyboard.type('Mine. ')
  await expect(page.getByText('not kept on the disk')).toBeVisible()
  await button(page, 'File actions').click()
  await page.getByRole('menuitem', { name: 'Forget its history…' }).click()
  await button(page, 'Forget it').click()
  await expect(page.getByRole('list', { name: 'Where copies remain' })).toContainText('could not be kept on the disk')
})

test('a text that history lacks outlasts an overwrite, and its history can be allowed', async ({ open, sandbox }) => {
  sandbox.write({ 'home/notes.txt': 'Only copy.', [`${SHOP}/GEMINI.md`]: { link: '../../notes.txt' } })
  const { page } = await open()
  await openFromPalette(page, 'shop/GEMINI.md')
  await expect(page.getByRole('list', { name: 'Versions' })).toContainText('its text is not kept')
  sandbox.write({ 'home/notes.txt': 'Overwritten.' })
  await expect(page.getByRole('textbox', { name: 'Your text' })).toContainText('Only copy.')
  await expect(page.getByRole('alert')).toContainText('History does not have')
  await button(page, 'Keep its history…').click()
  await button(page, 'Allow').click()
  await expect(page.getByRole('alert')).toContainText('history keeps the disk’s version')
})

test('a skill that is deleted while it is open comes back whole', async ({ open, sandbox, foreword }) => {
  const SKILL = `${SHOP}/.agents/skills/tidy`
  sandbox.write({
    [`${SKILL}/SKILL.md`]: '---\nname: tidy\ndescription: Tidies.\n---\n',
    [`${SKILL}/run.sh`]: 'echo\n',
  })
  foreword(['snapshot'])
  const { page } = await open()
  await openFromPalette(page, 'tidy/SKILL.md')
  rmSync(sandbox.path(SKILL), { recursive: true })
  await button(page, 'Bring it back…').click()
  await apply(page)
  expect(read(sandbox, `${SKILL}/run.sh`)).toBe('echo\n')
})

test('a draft that cannot be written says so, and the drafts of two windows both come back', async ({
  chromium,
  open,
  sandbox,
}) => {
  test.skip(!chromium, 'The desktop has one window.')
  sandbox.write({ 'data/drafts': 'A file is in the way.' })
  let { page } = await open()
  const second = await page.context().newPage()
  await second.goto(page.url())
  for (const each of [page, second]) await openFromPalette(each, 'api/AGENTS.md')
  await page.keyboard.type('First. ')
  await expect(page.getByRole('alert')).toContainText(/not kept on the disk.*cannot be/)
  rmSync(sandbox.path('data/drafts'))
  await button(page, 'Try again').click()
  await expect(page.getByRole('alert')).toHaveCount(0)
  await second.keyboard.type('Second. ')
  await expect(page.getByText('has other unsaved text')).toBeVisible()
  const names = () => readdirSync(sandbox.path('data/drafts')).filter((name) => name.endsWith('.json'))
  await expect
    .poll(() =>
      names()
        .map((name) => read(sandbox, `data/drafts/${name}`))
        .join(),
    )
    .toContain('Second. ')
  ;({ page } = await open())
  await goTo(page, 'Files')
  await expect(editorOf(page)).toContainText('Second.')
  rmSync(sandbox.path(FILE))
  await expect(page.getByText('Save makes the file again')).toBeVisible()
  await button(page, 'Compare…').click()
  await expect(page.getByRole('dialog')).toContainText('First.')
})
