import { rmSync } from 'node:fs'
import { expect, test } from './fixtures'
import { SHOP } from './shop.mjs'

const crumb = (page) => page.getByRole('navigation', { name: 'Working folder' })

test('a typed path completes from ~, and a wrong one says so', async ({ open }) => {
  const { page } = await open()
  await page.getByRole('button', { name: 'Preview' }).click()
  await page.getByRole('button', { name: 'Choose a folder' }).click()
  const input = page.getByRole('combobox', { name: 'Folder' })
  await input.fill('~/nowhere')
  await input.press('Enter')
  await expect(page.getByRole('alert')).toContainText('There is no folder')

  await input.fill('~/code/SH')
  await expect(page.getByRole('option', { name: 'shop', exact: true })).toBeVisible()
  await input.press('Tab')
  await expect(input).toHaveValue('~/code/shop/')
  await input.press('Enter')
  await expect(crumb(page)).toHaveText('~/code/shop')
})

test('the tree, the breadcrumb and recent folders move about a project', async ({ open }) => {
  const { page, column } = await open(SHOP)
  await page.getByRole('button', { name: /Change folder/ }).click()
  await expect(page.getByRole('option', { name: 'apps guidance' })).toBeVisible()
  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('ArrowRight')
  await page.getByRole('option', { name: /^api/ }).click()
  await expect(column('raunen')).toContainText('contract test')

  await crumb(page).getByRole('button', { name: 'apps', exact: true }).click()
  await expect(crumb(page)).toHaveText('~/code/shop/apps')
  await page.getByRole('button', { name: /Change folder/ }).click()
  await page.getByRole('group', { name: 'Recent' }).getByRole('option', { name: '~/code/shop/apps/api' }).click()
  await expect(crumb(page)).toHaveText('~/code/shop/apps/api')
})

test('a deep folder’s breadcrumb shows its name in any window, and leads to each folder above', async ({
  open,
  sandbox,
}) => {
  const deep = `${SHOP}/apps/${[...'abcdefghijklmn'].map((letter) => `level-${letter}`).join('/')}/onboarding`
  sandbox.write({ [deep]: { dir: true } })
  const { page } = await open(deep)
  const current = crumb(page).getByRole('button', { name: /^Change folder/ })
  await expect(crumb(page)).toHaveText('~/code/shop/…/level-m/level-n/onboarding')
  await crumb(page).getByRole('button', { name: 'level-n' }).press('Enter')
  await expect(current).toBeFocused()
  await page.goBack()

  await page.setViewportSize({ width: 900, height: 600 })
  await expect(crumb(page)).toHaveText('…/onboarding')
  expect(await current.locator('.clip').evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0)
  await crumb(page).getByRole('button', { name: 'Folders above' }).press('Enter')
  await expect(page.getByRole('menu')).toBeInViewport({ ratio: 1 })
  await page.getByRole('menuitem', { name: 'apps/level-a', exact: true }).press('Enter')
  await expect(crumb(page)).toHaveText('…/level-a')
  await expect(crumb(page).locator(':focus')).toBeVisible()
})

test('a folder that goes away is reported, and comes back by itself', async ({ open, sandbox }) => {
  const { page, column } = await open(`${SHOP}/apps/api`)
  await expect(column('raunen')).toBeVisible()
  rmSync(sandbox.path(`${SHOP}/apps/api`), { recursive: true })
  await expect(page.getByRole('alert')).toContainText('There is no folder')
  sandbox.write({ [`${SHOP}/apps/api/AGENTS.md`]: 'Back again.' })
  await expect(column('raunen')).toContainText('Back again.')
})

test('a dropped folder opens on the desktop; a browser says why it cannot @smoke', async ({ open, sandbox }) => {
  const { page, electron } = await open(SHOP)
  await expect(crumb(page)).toBeVisible()
  const devtools = await page.context().newCDPSession(page)
  const data = { items: [], files: [sandbox.path(`${SHOP}/apps/web`)], dragOperationsMask: 1 }
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devtools.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data })
  if (electron) await expect(crumb(page)).toHaveText('~/code/shop/apps/web')
  else await expect(page.getByText('A browser does not give the path')).toBeVisible()
})
