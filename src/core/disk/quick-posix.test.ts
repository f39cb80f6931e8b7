import { posix } from 'node:path'
import { expect, test } from 'vitest'
import { quickPosix } from './quick-posix'

const PARTS = ['', '.', '..', 'a', '.a', '...']
const paths = PARTS.flatMap((a) => [a, ...PARTS.flatMap((b) => [`${a}/${b}`, ...PARTS.map((c) => `${a}/${b}/${c}`)])])

test.each(['join', 'resolve', 'relative'])('%s agrees with Node on every pair of short paths', (name) => {
  const pairs = paths.flatMap((a) => paths.map((b) => [a, b]))
  expect(pairs.filter((pair) => quickPosix[name](...pair) !== posix[name](...pair))).toEqual([])
})
