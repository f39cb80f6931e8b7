import { expect, test } from 'vitest'
import { textRuns } from './markdown-runs'

test.each([
  ['a `b` c <i> d \\* e\\\nf', ['a ', ' c ', ' d ', ' e', 'f']],
  ['a [b](c) ![d *e*](f) [g] [known]', ['a ', 'b', ' ', ' [g] ', 'known']],
  ['***a** b* _c_', ['a', ' b', ' ', 'c']],
  ['a_b_c * d *e &amp;', ['a_b_c * d *e &amp;']],
  ['**a*', ['*', 'a']],
  ['*a**b*', ['a**b']],
  ['*a _b* c_', ['a _b', ' c_']],
  ['*a [b* _c_](d) ![e*](f)', ['*a ', 'b* ', 'c', ' ']],
  ['*[a](b)* [c _d] e_', ['a', ' [c ', 'd] e']],
])('the runs of %j', (text, expected) => {
  const runs = textRuns({ text, offset: 2 }, new Set(['KNOWN']))
  expect(runs.map((run) => run.text)).toEqual(expected)
  expect(runs.map((run) => text.substr(run.offset - 2, run.text.length))).toEqual(expected)
})
