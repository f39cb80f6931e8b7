// Things that many tests do.
import { expect } from '@playwright/test'

export const editorOf = (page) => page.getByRole('textbox', { name: /^Text of/ })

/** Opens the indexed file whose path ends so. */
export async function openFromPalette(page, ending) {
  await page.getByRole('button', { name: /^Search/ }).click()
  await page.getByRole('combobox', { name: 'Search or jump' }).fill(ending)
  await page
    .getByRole('group', { name: /Files|Skills/ })
    .getByRole('option')
    .first()
    .click()
  await expect(page.getByRole('heading', { level: 1 })).toContainText(ending)
  await expect(editorOf(page)).toBeFocused()
}

export async function apply(page) {
  await page.getByRole('button', { name: 'Apply' }).click()
  await expect(page.getByRole('dialog')).toHaveCount(0)
}

export async function goTo(page, screen) {
  await page.getByRole('navigation', { name: 'Main' }).getByRole('button', { name: screen, exact: true }).click()
}
