import { expect, test } from 'vitest'
import { hintsFor } from './hints'

test('a passing date or ticket gets a hint, and a lasting one does not', () => {
  const text = 'Last updated: 2026-03-01\nWorking on SHOP-12\nUse API version 2024-06-01.\nFiles are currently UTF-8.'
  expect(hintsFor(text, false).map(({ from, to }) => text.slice(from, to))).toEqual(['2026-03-01', 'SHOP-12'])
})

test('a file that replaces the system prompt says so', () => {
  expect(hintsFor('Be kind.', true)[0].text).toContain('APPEND_SYSTEM.md')
})
