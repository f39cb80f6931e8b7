// What can be done with skills and plugins.
import { writeFileSync } from 'node:fs'
import { PERSONAL } from '../../../shared/projects'
import { transcript } from '../../../../e2e/transcripts.mjs'
import { foldersOf, switchesOf } from './bounds.test-helper'
import { plan } from './reviews.test-helper'
import { AGENTS } from './world.test-helper'

async function planOnSkill(step, name, inputOf, to) {
  const { world, pick } = step
  await world.indexed()
  const row = pick(
    (await world.call('skills.catalog', { agents: AGENTS })).rows.sort((a, b) => (a.key < b.key ? -1 : 1)),
  )
  if (!row) return
  const input = inputOf(row.key)
  const switches = name === 'skills.planRename' || input.moves ? switchesOf(world, row) : []
  await plan(step, name, input, [...foldersOf(world, row.project, ...(to ? [to] : [])), ...switches])
}

/** Turns something that the Context view has a switch for. */
async function planSwitch(step, name, list, inputOf) {
  const { world, pick } = step
  const cwd = pick(world.projects)
  const contexts = await world.call('preview.context', { cwd, agents: AGENTS })
  const rows = contexts.flatMap((context) => context[list].map((row) => ({ ...row, agent: context.agent })))
  const row = pick(rows.filter(({ canTurn }) => canTurn))
  if (!row) return
  await plan(step, name, { agent: row.agent, cwd, to: row.canTurn, ...inputOf(row) }, foldersOf(world, cwd, PERSONAL))
}

/** Takes all of some fetched skills, with one choice for every conflict, or none. */
async function planOffer(step, offer) {
  const { world, pick } = step
  if (!offer?.skills.length) return
  const choice = pick([undefined, 'mine', 'theirs', { text: world.newLine() }])
  const conflicts = choice ? offer.skills.flatMap((skill) => skill.conflicts) : []
  const resolutions = conflicts.map(({ path, stamp }) => ({ path, stamp, choice }))
  const input = { offer: offer.id, chosen: offer.skills.map(({ index }) => index), resolutions }
  await plan(
    step,
    'skills.planInstall',
    input,
    foldersOf(world, ...offer.skills.map(({ project }) => project ?? PERSONAL)),
  )
}

export const SKILL_ACTIONS = {
  renameSkill: (step) =>
    planOnSkill(step, 'skills.planRename', (key) => ({
      key,
      name: step.pick(['one', 'two', 'tidy']),
      realFiles: step.pick([false, true]),
    })),
  deleteSkill: (step) =>
    planOnSkill(step, 'skills.planDelete', (key) => ({ keys: [key], realFiles: step.pick([false, true]) })),
  shareSkill: (step) => planOnSkill(step, 'skills.planShare', (key) => ({ keys: [key], agents: AGENTS })),
  turnOffSkill: (step) =>
    planOnSkill(step, 'skills.planTurnOff', (key) => ({ keys: [key], agent: step.pick(AGENTS) }), PERSONAL),

  turnOnSkill: (step) =>
    planOnSkill(step, 'skills.planTurnOn', (key) => ({ keys: [key], agent: step.pick(AGENTS) }), PERSONAL),

  /** After a run that was offered the skills and used none. */
  async turnOffUnused(step) {
    const { world, pick } = step
    const cwd = pick(world.projects)
    const { previews } = await world.call('preview.compare', { cwd, agents: ['codex'] })
    const run = transcript({ id: 'run', cwd, time: Date.now(), skills: previews[0].skills.map(({ path }) => path) })
    world.sandbox.write({ 'home/.codex/sessions/rollout-1.jsonl': run })
    await world.call('activity.consent', { isGiven: true })
    await world.call('activity.read', {})
    const [unused] = (await world.call('activity.use', {})).unused
    if (unused)
      await plan(step, 'activity.planTurnOff', { agent: 'codex', keys: unused.keys }, foldersOf(world, PERSONAL))
  },

  switchPlugin: (step) => planSwitch(step, 'plugins.planSwitch', 'plugins', ({ id }) => ({ id })),
  switchSkill: (step) => planSwitch(step, 'skills.planSwitch', 'items', ({ path }) => ({ path })),

  copySkill(step) {
    const to = step.pick([...step.world.projects, PERSONAL])
    return planOnSkill(step, 'skills.planCopy', (key) => ({ keys: [key], to, moves: step.pick([false, true]) }), to)
  },

  importSkill(step) {
    const to = step.pick([...step.world.projects, PERSONAL])
    return plan(step, 'skills.planImport', { folder: step.world.at('pack'), to }, foldersOf(step.world, to))
  },

  async installSkill(step) {
    const { world, pick } = step
    const to = pick([...world.projects, PERSONAL])
    const offer = await world.call('skills.fetch', { source: world.at(pick(['pack', 'checkout'])), to })
    await planOffer(step, offer)
  },

  /** The source has moved on, and so may have the user. */
  async updateSkills(step) {
    const { world, pick } = step
    await SKILL_ACTIONS.installSkill(step)
    world.sandbox.write({ 'home/pack/fresh/scripts/run.sh': world.newLine() })
    const installed = [...world.disk().keys()].filter((path) => /skills.fresh.scripts/.test(path))
    for (const path of pick([[], installed])) writeFileSync(path, world.newLine(), { flag: pick(['w', 'a']) })
    await world.indexed()
    await planOffer(step, await world.call('skills.fetchUpdates', {}))
  },

  async installMissing(step) {
    await planOffer(step, await step.world.call('skills.fetchMissing', { from: [...step.world.projects, PERSONAL] }))
  },
}
