// What can be done with shared sections and personal rules.
import { readFileSync, writeFileSync } from 'node:fs'
import { PERSONAL } from '../../../shared/projects'
import { foldersOf } from './bounds.test-helper'
import { plan } from './reviews.test-helper'

/** Some copy of a shared section or of the personal rules, as the calls name it. */
async function someCopy({ world, pick }) {
  await world.indexed()
  const { projects } = await world.call('library.table')
  const own = (await world.call('library.personal'))?.copies ?? []
  const row = pick([...projects.flatMap(({ cells }) => cells.flatMap(({ copies }) => copies)), ...own])
  return row && { section: row.section, path: row.path, project: row.project }
}

async function planOnCopy(step, name, inputOf) {
  const copy = await someCopy(step)
  const input = copy && (await inputOf(copy))
  if (input)
    await plan(step, name, input, [...foldersOf(step.world, copy.project ?? PERSONAL), step.world.at('library')])
}

export const LIBRARY_ACTIONS = {
  newSection(step) {
    const input = { name: step.pick(['security', 'style']), text: `## Style\n\n${step.world.newLine()}` }
    return plan(step, 'library.planNew', input, [step.world.at('library')])
  },
  addShared(step) {
    const { projects } = step.world
    return plan(step, 'library.planAdd', { section: step.pick(['security', 'style']), projects }, projects)
  },
  updateShared: (step) => plan(step, 'library.planUpdate', {}, step.world.projects),
  placePersonal: (step) => plan(step, 'library.planPersonal', null, foldersOf(step.world, PERSONAL)),
  sendBack: (step) => planOnCopy(step, 'library.planSendBack', (copy) => copy),
  removeShared: (step) =>
    planOnCopy(step, step.pick(['library.planRemove', 'library.planDetach']), (copy) => ({ copies: [copy] })),
  resolveShared: (step) =>
    planOnCopy(step, 'library.planResolve', async (copy) => {
      const conflict = await step.world.call('library.conflict', copy)
      return conflict && { ...copy, stamp: conflict.stamp, text: conflict.proposal + step.world.newLine() }
    }),

  async makeShared(step) {
    const { world, pick } = step
    await world.indexed()
    const group = pick(await world.call('library.nearCopies'))
    if (!group) return
    const copies = group.copies.map(({ project, path, line, stamp }) => ({ project, path, line, stamp }))
    const input = { name: group.name, source: pick(copies), copies }
    await plan(step, 'library.planShare', input, [...world.projects, world.at('library')])
  },

  async editSharedOutside(step) {
    const copy = await someCopy(step)
    if (!copy) return
    const text = readFileSync(copy.path, 'utf8')
    writeFileSync(copy.path, text.replace('<!-- foreword:end', `${step.world.newLine()}$&`))
  },
}
