import { spawnSync } from 'node:child_process'
import { readFileSync, rmSync } from 'node:fs'
import { environmentOf } from './doors.mjs'
import { expect, test } from './fixtures'
import { SHOP } from './shop.mjs'
import { editorOf, goTo, openFromPalette } from './steps'

test('the system’s dialog chooses a folder', async ({ open, sandbox }) => {
  const { page, electron, column } = await open(SHOP)
  await electron.evaluate(
    ({ dialog }, folder) => {
      dialog.showOpenDialog = async (_, { defaultPath }) => ({
        canceled: false,
        filePaths: defaultPath ? [folder] : [],
      })
    },
    sandbox.path(`${SHOP}/apps/api`),
  )
  await page.getByRole('button', { name: /Change folder/ }).click()
  await page.getByRole('button', { name: 'Browse…' }).click()
  await expect(column('raunen')).toContainText('contract test')
})

test('a second start hands its folder to the first', async ({ open, sandbox }) => {
  const { column } = await open(SHOP)
  await expect(column('raunen')).toBeVisible()
  const second = spawnSync(process.env.FOREWORD_APP, ['--no-sandbox', sandbox.path(`${SHOP}/apps/api`)], {
    env: environmentOf(sandbox),
    timeout: 30_000,
  })
  expect(second.status).toBe(0)
  await expect(column('raunen')).toContainText('contract test')
})

test('a folder dropped on the Dock is opened, also while the page loads', async ({ open, sandbox }) => {
  const { electron, column } = await open(SHOP)
  const drop = (folder, isLoading) =>
    electron.evaluate(
      ({ app, BrowserWindow }, [folder, isLoading]) => {
        if (isLoading) BrowserWindow.getAllWindows()[0].reload()
        app.emit('open-file', { preventDefault() {} }, folder)
      },
      [sandbox.path(folder), isLoading],
    )
  sandbox.write({ 'home/other/AGENTS.md': 'From the other folder.' })
  await expect(column('raunen')).toBeVisible()
  await drop(`${SHOP}/apps/api`, false)
  await expect(column('raunen')).toContainText('contract test')
  await drop('home/other', true)
  await expect(column('raunen')).toContainText('From the other folder.')
})

test('the page is sandboxed, and its calls are checked', async ({ open }) => {
  const { page, electron, column } = await open(SHOP)
  await expect(column('raunen')).toBeVisible()
  const preferences = await electron.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  )
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false })
  expect(await page.evaluate(() => [typeof require, typeof process, open('about:blank')])).toEqual([
    'undefined',
    'undefined',
    null,
  ])
  expect(await page.evaluate(() => window.foreword.call('constructor', null).then(JSON.parse))).toMatchObject({
    ok: false,
  })
  expect(await page.evaluate(() => window.foreword.call('preview.compare', { cwd: 1 }).then(JSON.parse))).toMatchObject(
    { ok: false },
  )
})

test('the login shell’s variables are used', async ({ open, sandbox }) => {
  test.skip(process.platform === 'win32', 'Windows has no login shell')
  sandbox.env.SHELL = '/bin/sh'
  sandbox.write({
    'data/settings.json': JSON.stringify({ format: 1, agents: ['codex'] }),
    'home/.profile': 'export CODEX_HOME="$HOME/work"\n',
    'home/work/AGENTS.md': 'From the work home.',
  })
  const { column } = await open(SHOP)
  await expect(column('Codex')).toContainText('From the work home.')
})

test('closing the window straight after typing keeps the draft', async ({ open, foreword }) => {
  foreword(['add', 'code/shop'])
  const first = await open()
  await openFromPalette(first.page, 'api/AGENTS.md')
  await first.page.keyboard.type('Last words. ')
  await first.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close())
  await first.electron.waitForEvent('close')
  const { page } = await open()
  await goTo(page, 'Files')
  await expect(editorOf(page)).toContainText('Last words.')
})

test('quitting asks before it drops text that was written in a dialog', async ({ open, foreword }) => {
  foreword(['add', 'code/shop'])
  const { page, electron } = await open()
  await goTo(page, 'Findings')
  await page.getByRole('button', { name: 'Edit many projects' }).click()
  const field = page.getByRole('textbox', { name: 'Text to find' })
  await field.fill('A long paragraph.')
  await page.keyboard.press('Escape')
  await page.getByRole('button', { name: 'Edit many projects' }).click()
  await expect(field).toHaveValue('A long paragraph.')
  const asked = await electron.evaluate(
    ({ app, dialog }) =>
      new Promise((resolve) => {
        dialog.showMessageBoxSync = (_, { message, cancelId }) => (resolve(message), cancelId)
        app.quit()
      }),
  )
  expect(asked).toContain('Discard text')
  await expect(field).toHaveValue('A long paragraph.')
  const closed = electron.waitForEvent('close')
  await electron.evaluate(({ app, dialog }) => {
    dialog.showMessageBoxSync = (_, { buttons }) => buttons.indexOf('Discard')
    app.quit()
  })
  await closed
})

test('a restart from the stored first screen catches up with what has changed', async ({ open, sandbox, foreword }) => {
  sandbox.write({ 'data/settings.json': '{ "format": 1 }', 'home/.config/luxe': { dir: true } })
  foreword(['add', 'code/shop'])
  await expect((await open()).page.getByText('up to date')).toBeVisible()
  const { page } = await open(undefined, () => {
    expect(readFileSync(sandbox.path('data/first-screen.json'), 'utf8')).toContain('code/shop')
    sandbox.write({ [`${SHOP}/apps/AGENTS.md`]: 'Written while it was closed.' })
    rmSync(sandbox.path('home/.config/luxe'), { recursive: true })
    sandbox.write({ 'home/.config/raunen': { dir: true } })
  })
  await expect(page.getByText('up to date')).toBeVisible()
  await expect(page.getByRole('complementary')).toContainText('editedapps/AGENTS.md')
  await expect(page.getByRole('columnheader')).toHaveText(['Project', 'Findings', 'Files', 'raunen'])
})

test('a damaged window.json is no obstacle to a start', async ({ open, sandbox }) => {
  sandbox.write({ 'data/window.json': '{ "format": 1, "bounds": { "width": "wide" }, "route": 7 }' })
  await expect((await open()).page).toHaveURL(/#\/dashboard$/)
})

test('the application menu runs commands, and the log file is shown', async ({ open, sandbox }) => {
  const { page, electron } = await open()
  await expect(page.getByRole('button', { name: 'Find projects' })).toBeVisible()
  await electron.evaluate(({ Menu, shell }) => {
    shell.showItemInFolder = (path) => (globalThis.revealed = path)
    Menu.getApplicationMenu().getMenuItemById('about').click()
  })
  await page.getByRole('button', { name: 'Show the log file' }).click()
  await expect.poll(() => electron.evaluate(() => globalThis.revealed)).toBe(sandbox.path('data/foreword.log'))
  expect(readFileSync(sandbox.path('data/foreword.log'), 'utf8')).toContain('started on')
})

test('the window’s size and a panel’s width are remembered', async ({ open, foreword }) => {
  foreword(['add', 'code/shop'])
  const first = await open()
  await first.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(1200, 700))
  await expect.poll(() => first.page.evaluate('innerWidth')).toBeLessThanOrEqual(1200)
  for (let step = 0; step < 4; step++) await first.page.getByRole('separator').press('ArrowLeft')
  const widthOf = async ({ page }) => (await page.getByRole('complementary').boundingBox()).width
  const width = await widthOf(first)
  const second = await open()
  expect(await second.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getSize())).toEqual([
    1200, 700,
  ])
  expect([await widthOf(second), width > 350]).toEqual([width, true])
})

test('the page cannot navigate, and is granted no permission', async ({ open }) => {
  const { page } = await open()
  await expect(page).toHaveURL(/#\/dashboard$/)
  const home = page.url()
  expect(await page.evaluate(() => Notification.requestPermission())).toBe('denied')
  await page.evaluate(() => void (location.href = 'app://foreword/assets/elsewhere'))
  expect(await page.evaluate(() => new Promise((resolve) => setTimeout(() => resolve(location.href), 300)))).toBe(home)
})

test('the app reopens where it was, unless it is given a folder @desktop', async ({ open }) => {
  let { page } = await open(SHOP)
  await page.getByRole('radio', { name: 'Matrix' }).click()
  await goTo(page, 'Findings')
  await page.getByRole('radio', { name: 'Dismissed' }).click()
  await page.reload()
  await expect(page.getByRole('radio', { name: 'Dismissed' })).toBeChecked()
  await page.keyboard.press(process.platform === 'darwin' ? 'Meta+[' : 'Alt+ArrowLeft')
  await expect(page.getByRole('radio', { name: 'Matrix' })).toBeChecked()
  await page.dispatchEvent('main', 'mouseup', { button: 4 })
  await expect(page.getByRole('radio', { name: 'Dismissed' })).toBeChecked()
  ;({ page } = await open(undefined, undefined, { keepsPlace: true }))
  await expect(page.getByRole('radio', { name: 'Dismissed' })).toBeChecked()
  ;({ page } = await open(`${SHOP}/apps/api`, undefined, { keepsPlace: true }))
  await expect(page.getByRole('navigation', { name: 'Working folder' })).toContainText('api')
})
