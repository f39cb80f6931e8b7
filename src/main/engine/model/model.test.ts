// Random sequences of everything that can be done, held after each step to three promises: no text that Foreword showed
// or was given is lost, what is written is what the review said, and nothing else is touched.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isFullRun } from '../../../../scripts/full-run.mjs'
import { ACTIONS } from './actions.test-helper'
import { World } from './world.test-helper'

const STEPS = 40
const RUNS = isFullRun ? 250 : 8

// Editing is what people do most, and what the other actions must not disturb.
const names = [...Object.keys(ACTIONS), 'open', 'type', 'save', 'save', 'editOutside', 'fix', 'undo']

const step = fc.record({
  name: fc.constantFrom(...names),
  window: fc.constantFrom(0, 1),
  /** Which of the things on offer is taken, at each choice that the action makes. */
  choices: fc.array(fc.nat(9999), { minLength: 4, maxLength: 4 }),
})

const applied = new Set()

async function run(steps) {
  const world = new World()
  const windows = [{ id: 'one' }, { id: 'two' }]
  try {
    await world.start()
    await world.call('projects.add', { folders: world.projects })
    for (const { name, window, choices } of steps) {
      let made = 0
      const pick = (offers) => offers[choices[made++ % choices.length] % offers.length]
      try {
        await ACTIONS[name]({ world, window: windows[window], pick })
        await world.expectNothingLost()
      } catch (cause) {
        throw new Error(`A promise is broken after these calls:\n${world.log.join('\n')}`, { cause })
      }
    }
  } finally {
    for (const name of world.applied) applied.add(name)
    await world.stop()
    world.sandbox.remove()
  }
}

test.skipIf(process.platform === 'win32')(
  `${STEPS * RUNS} random steps keep every promise`,
  { timeout: RUNS * 20_000 },
  async () => {
    const sequences = fc.noBias(fc.array(step, { minLength: STEPS, maxLength: STEPS }))
    await fc.assert(fc.asyncProperty(sequences, run), { seed: 20_261, numRuns: RUNS, endOnFailure: true })
    // Refusing everything would keep the promises too.
    expect(applied.size).toBeGreaterThanOrEqual(isFullRun ? 15 : 8)
  },
)
