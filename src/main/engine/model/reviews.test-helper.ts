// Plans a change and applies it, and holds what is written to what the review said.
import { expect } from 'vitest'
import { groupBy } from '../../../core/base/group-by'
import { shown } from '../../features/reviews/review-of'

/** Planning writes nothing. The review then waits in its window, or is applied at once. */
export async function plan(step, name, input, folders) {
  const { world, window, pick } = step
  const { result, changes } = await world.watching(() => world.call(name, input))
  expect(changes).toEqual([])
  if (!result) return
  window.review = { ...result, folders, name }
  if (pick([true, true, false])) await apply(step)
}

export async function apply({ world, window, pick }) {
  const { review } = window
  if (!review) return
  window.review = undefined
  const confirmed = pick([review.confirm, review.confirm, []])
  for (const path of confirmed) world.confirmed.add(path)
  const { result, changes } = await world.watching(() => world.call('changes.apply', { id: review.id, confirmed }))
  const asShown = ({ path, before, after }) => ({ path, before: shown(before), after: shown(after) })
  // An entry may be written twice, as when a link gives way to a folder.
  const said = [...groupBy(review.files, ({ path }) => path)]
    .map(([path, writes]) => ({ path, before: writes[0].before, after: writes.at(-1).after }))
    .sort((a, b) => (a.path < b.path ? -1 : 1))
  const differs = ({ before, after }) => JSON.stringify(before) !== JSON.stringify(after)
  expect(changes.map(asShown).filter(differs)).toEqual(result ? said.filter(differs) : [])
  expect(changes.filter(({ path }) => !said.some((each) => each.path === path))).toEqual([])
  world.expectWithin(changes, review.folders)
  if (result) world.applied.add(review.name)
  for (const sides of result ? said : [])
    for (const { state, text } of [sides.before, sides.after]) if (state === 'text') world.owed.add(text)
}
