import { expect, test } from 'vitest'
import { Run } from '../../agent-kit/run'
import { placeIn } from '../../preview/preview.test-helper'
import { raunen } from '.'

const place = placeIn({
  '/home/shop/skills/review/SKILL.md': 'Check errors.\n',
  '/home/shop/skills/x/SKILL.md': '---\nname: Ship\n---\nFrom file.',
  '/home/shop/skills/long/SKILL.md': 'A line.\n'.repeat(5000),
  '/home/.config/raunen/skills.json': JSON.stringify({
    style: { prompt: 'Be plain.' },
    ship: { Prompt: 'From JSON.' },
    hollow: {},
  }),
})
const added = (message) => raunen.messages.expand(new Run(place, 'raunen'), message).slice(message.length)
const REVIEW = '\n\n[skill: review]\nCheck errors.'
const STYLE = '\n\n[skill: style]\nBe plain.'

// What the real program appended to each message.
test.each([
  ['#review the diff', REVIEW],
  ['use #style, then #review.', STYLE + REVIEW],
  ['#Review and #review', '\n\n[skill: Review]\nCheck errors.'],
  ['(see #review)', REVIEW],
  ['(#review) "#review" `#review`', ''],
  ['#4213 example.com/x#review ##review # review', ''],
  ["#review's #review] #review/x #style,#review", ''],
  ['```\n#review\n```', REVIEW],
  ['a\u00a0#style?!"\n', STYLE],
  ['#hollow', '\n\n[skill: hollow]\n'],
  ['#ship #Ship', '\n\n[skill: ship]\nFrom JSON.'],
  ['#Ship', '\n\n[skill: Ship]\nFrom file.'],
])('%j', (message, expected) => expect(added(message)).toBe(expected))

test('a long skill is cut at a line, with no marker', () => {
  expect(added('#long')).toBe(`\n\n[skill: long]\n${'A line.\n'.repeat(4096).trim()}`)
})
