// What a user, in either of two windows, and other programs can do. A new action of the app gets an entry here.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import { expect } from 'vitest'
import { editorText } from '../../../core/changes/edited-text'
import { PERSONAL } from '../../../shared/projects'
import { foldersOf } from './bounds.test-helper'
import { LIBRARY_ACTIONS } from './library-actions.test-helper'
import { apply, plan } from './reviews.test-helper'
import { SKILL_ACTIONS } from './skill-actions.test-helper'
import { AGENTS } from './world.test-helper'

const NEW_FILES = ['shop/GEMINI.md', 'blog/web/AGENTS.md', 'loose/CLAUDE.md', 'shop/.claude/rules/new.md']

function someFile({ world, pick }) {
  const isEditable = (path) =>
    !/\.git|\.jsonl?$|\.toml$|pack|checkout|borrowed.|key$/.test(relative(world.host.home, path))
  return pick([...[...world.disk().keys()].filter(isEditable), ...NEW_FILES.map((name) => world.at(name))])
}

async function someFinding({ world, pick }) {
  await world.indexed()
  const groups = await world.call('findings.list', { perGroup: 100 })
  return pick(groups.flatMap(({ findings }) => findings).filter(({ fixes }) => fixes.length > 0))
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

  apply,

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

  ...LIBRARY_ACTIONS,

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

  ...SKILL_ACTIONS,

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
