// What a user, in either of two windows, and other programs can do. A new action of the app gets an entry here.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import { expect } from 'vitest'
import { groupBy } from '../../../core/base/group-by'
import { editorText } from '../../../core/changes/edited-text'
import { PERSONAL } from '../../../shared/projects'
import { transcript } from '../../../../e2e/transcripts.mjs'
import { shown } from '../../features/reviews/review-of'
import { foldersOf, switchesOf } from './bounds.test-helper'
import { AGENTS } from './world.test-helper'

const NEW_FILES = ['shop/GEMINI.md', 'blog/web/AGENTS.md', 'loose/CLAUDE.md', 'shop/.claude/rules/new.md']

function someFile({ world, pick }) {
  const isEditable = (path) =>
    !/\.git|\.jsonl?$|\.toml$|pack|checkout|borrowed.|key$/.test(relative(world.host.home, path))
  return pick([...[...world.disk().keys()].filter(isEditable), ...NEW_FILES.map((name) => world.at(name))])
}

/** Planning writes nothing. The review then waits in its window, or is applied at once. */
async function plan(step, name, input, folders) {
  const { world, window, pick } = step
  const { result, changes } = await world.watching(() => world.call(name, input))
  expect(changes).toEqual([])
  if (!result) return
  window.review = { ...result, folders, name }
  if (pick([true, true, false])) await ACTIONS.apply(step)
}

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

async function someFinding({ world, pick }) {
  await world.indexed()
  const groups = await world.call('findings.list', { perGroup: 100 })
  return pick(groups.flatMap(({ findings }) => findings).filter(({ fixes }) => fixes.length > 0))
}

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

export const ACTIONS = {
  async open(step) {
    const { world, window } = step
    if (window.isUnsaved) return
    const file = await world.call('files.open', { path: someFile(step) })
    if (!file?.isUtf8) return
    if (file.notKept === undefined) world.owed.add(file.text)
    Object.assign(window, { file, text: file.text })
  },

  async type(step) {
    const { world, window } = step
    if (!window.file) await ACTIONS.open(step)
    if (!window.file) return
    // A draft gives way to the next of the same window.
    if (window.isUnsaved) world.owed.delete(window.text)
    Object.assign(window, { text: window.text + world.newLine(), isUnsaved: true })
    const { path, text, stamp } = window.file
    await world.call('drafts.put', { path, id: window.id, text: window.text, base: { text, stamp } })
    world.owed.add(window.text)
  },

  async save(step) {
    const { world, window } = step
    if (!window.isUnsaved) await ACTIONS.type(step)
    if (!window.isUnsaved) return
    const { path, stamp } = window.file
    const { result, changes } = await world.watching(() => world.call('files.save', { path, text: window.text, stamp }))
    world.expectWithin(changes, foldersOf(world, path))
    expect(changes.map(({ after }) => editorText(after))).toEqual(result?.saved ? [window.text] : [])
    if (result?.review) window.review = { ...result.review, folders: foldersOf(world, path), name: 'files.save' }
    if (result?.movedOn?.notKept === undefined && result?.movedOn?.isUtf8) world.owed.add(result.movedOn.text)
    // After a conflict the user keeps their own text.
    if (result?.movedOn) window.file = result.movedOn
    if (!result?.saved) return
    Object.assign(window, { file: result.saved, isUnsaved: false })
    await world.call('drafts.drop', { path, id: window.id })
  },

  async discard({ world, window }) {
    if (!window.isUnsaved) return
    await world.call('drafts.drop', { path: window.file.path, id: window.id })
    world.owed.delete(window.text)
    Object.assign(window, { file: undefined, isUnsaved: false })
  },

  async allow({ world, window }) {
    if (!window.file?.isUnconfirmed) return
    const file = await world.call('files.confirm', { path: window.file.path })
    if (file) world.confirmed.add(file.realPath ?? file.path)
  },

  async apply({ world, window, pick }) {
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
  },

  rename(step) {
    const path = someFile(step)
    const to = step.pick(['AGENTS.md', 'CLAUDE.md', 'notes.md', 'sub/AGENTS.md'])
    // No project leads to a file that is guidance by its own name: the user has chosen both it and where it goes.
    if (/^(AGENTS|CLAUDE)\.md$/.test(basename(path)) && step.world.confirmed.has(path))
      step.world.confirmed.add(join(dirname(path), to))
    return plan(step, 'files.planRename', { path, to }, foldersOf(step.world, path))
  },

  delete(step) {
    const path = someFile(step)
    return plan(step, 'files.planDelete', { path }, foldersOf(step.world, path))
  },

  convert(step) {
    return plan(step, 'files.planConvert', { path: step.world.at('private/diary.txt') }, [])
  },

  async fix(step) {
    const finding = await someFinding(step)
    if (!finding) return
    const { group, project, fixes } = finding
    const { means } = step.pick(fixes)
    const folders = foldersOf(step.world, means === 'personal-setting' ? PERSONAL : project)
    await plan(step, 'findings.planFix', { group, project, means, encoding: step.pick([undefined, 'latin1']) }, folders)
  },

  async dismiss(step) {
    const finding = await someFinding(step)
    if (finding)
      await step.world.call('findings.dismiss', { group: finding.group, project: finding.project, dismissed: true })
  },

  async share(step) {
    const { world, pick } = step
    const project = pick([...world.projects, PERSONAL])
    await world.indexed()
    const [source, ...merged] = (await world.call('share.candidates', { project })) ?? []
    if (!source) return
    const text = [source, ...merged].map((each) => each.text).join('')
    const input = { project, source: source.path, agents: AGENTS, merged, base: source.text, text }
    await plan(step, 'share.plan', input, foldersOf(world, project))
  },

  editMany(step) {
    const { world, pick } = step
    const edit = pick([
      { kind: 'add-section', text: `## Security\n\n${world.newLine()}` },
      { kind: 'replace', find: 'Rule 1', replacement: 'The first rule' },
      { kind: 'replace', find: 'private', replacement: 'public' },
    ])
    return plan(step, 'bulk.plan', { projects: world.projects, edit }, world.projects)
  },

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

  async moveSection(step) {
    const { world, pick } = step
    const path = world.at(pick(['shop/AGENTS.md', 'shop/CLAUDE.md', 'blog/AGENTS.md', '.codex/AGENTS.md']))
    const file = await world.call('files.open', { path })
    const outline = file && (await world.call('sections.outline', { path, text: file.text, agents: AGENTS }))
    const to = pick([
      { kind: 'page' },
      { kind: 'folder', folder: 'docs' },
      { kind: 'folder', folder: 'api' },
      { kind: 'rule', name: 'moved', pattern: 'docs/**' },
      { kind: 'skill', name: 'moved', description: 'Use it for what was moved.' },
    ])
    const row = outline?.rows.at(-1)
    if (!row) return
    const moves = [{ path, stamp: file.stamp, line: row.line, to }]
    await plan(step, 'sections.planMove', { moves }, foldersOf(world, path))
  },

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
    await ACTIONS.installSkill(step)
    world.sandbox.write({ 'home/pack/fresh/scripts/run.sh': world.newLine() })
    const installed = [...world.disk().keys()].filter((path) => /skills.fresh.scripts/.test(path))
    for (const path of pick([[], installed])) writeFileSync(path, world.newLine(), { flag: pick(['w', 'a']) })
    await world.indexed()
    await planOffer(step, await world.call('skills.fetchUpdates', {}))
  },

  async installMissing(step) {
    await planOffer(step, await step.world.call('skills.fetchMissing', { from: [...step.world.projects, PERSONAL] }))
  },

  async restore(step) {
    const path = someFile(step)
    const chosen = step.pick((await step.world.call('history.timeline', { path, limit: 50 }))?.items ?? [])
    if (chosen) await plan(step, 'history.planRestore', { path, version: chosen.version }, foldersOf(step.world, path))
  },

  async undo(step) {
    const { items } = await step.world.call('history.journal', { limit: 5000 })
    const entry = step.pick(items.filter(({ canUndo }) => canUndo).slice(0, 3))
    if (entry)
      await plan(
        step,
        'history.planUndo',
        { id: entry.id },
        entry.versions.map(({ path }) => dirname(path)),
      )
  },

  /** The user gives up whatever only that history had. */
  async forget(step) {
    const { world } = step
    const path = someFile(step)
    const { items = [] } = (await world.call('history.timeline', { path, limit: 5000 })) ?? {}
    for (const { version } of items) world.owed.delete((await world.call('history.read', { path, version }))?.text)
    await world.call('history.forget', { path })
    world.versions.clear()
  },

  async markReadOnly({ world, pick }) {
    await world.call('projects.update', { project: pick(world.projects), readOnly: pick([true, false, false]) })
  },

  editOutside(step) {
    const path = someFile(step)
    const text = step.world.newLine()
    if (!existsSync(dirname(path))) mkdirSync(dirname(path), { recursive: true })
    try {
      writeFileSync(path, step.pick([text, `\uFEFF${text.replace('\n', '\r\n')}`]), { flag: step.pick(['w', 'a']) })
    } catch {
      // It is a link to a folder, or to nowhere.
    }
  },

  deleteOutside(step) {
    const path = someFile(step)
    rmSync(path.endsWith('SKILL.md') ? join(path, '..') : path, { recursive: true, force: true })
  },

  focus: ({ world }) => world.call('app.refresh'),

  async restart({ world }) {
    await world.stop()
    await world.start()
    world.versions.clear()
  },
}
