import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { expect } from '@playwright/test'

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8')

/** Checks what is on the screen now, in light and in dark. */
export async function expectAccessible(page, what) {
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(AXE)
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme })
    const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"], preload: false })')
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')
    const described = serious.flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map(({ target, any }) => `${id}: ${target} ${any[0]?.message ?? ''}`),
    )
    expect.soft(described, `${what}, ${colorScheme}`).toEqual([])
  }
}
