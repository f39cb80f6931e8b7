import { runTask } from '../base/task'
import { withWrites } from '../disk/place'
import { absolute, projectWith, short, TOP, written } from '../findings/findings.test-helper'
import { nowhere } from '../projects/personal'
import { filesForSections, sectionRows } from '../use-cases/library'
import { planChange } from '../use-cases/plan-change'
import { findCopies } from './copies'
import { readLibrary } from './folder'
import { between, hashOf } from './markers'

export const SECURITY = '## Security\n\n- No secrets.\n- Check input.\n- Pin versions.\n'

/** `text` between markers that say it began as `base`. */
export const marked = (text = SECURITY, base = text, name = 'security') => between(name, hashOf(base), text)

/** One project and a library in memory. Each `plan` is applied, and returns what it wrote and said. */
export function shop(files, ids = 'claude-code,codex', folder = '/home/lib') {
  let { machine } = projectWith({ [`${folder}/security.md`]: SECURITY, ...files }, ids)
  const agents = ids.split(',')
  const basesOf = (texts) => ({ texts: Object.fromEntries(texts.map((text) => [hashOf(text), text])) })
  const holder = (project) => ({ project, paths: runTask(filesForSections(machine, project && { path: project })) })
  const copies = () => runTask(findCopies(machine, [holder(TOP), holder(undefined)]))
  const library = () => readLibrary(machine, folder)
  function plan(request) {
    const { writes, notes, skipped, summary } = runTask(planChange(machine, { folder, ...request }))
    machine = withWrites(machine, writes)
    return { files: written(writes), said: [...skipped, ...notes], summary }
  }
  const sync = (bases = [], more = {}) =>
    plan({ kind: 'sync', agents, copies: copies(), bases: basesOf(bases), ...more })
  const targets = [{ target: { project: { path: TOP }, agents }, isReadOnly: false }]
  return {
    machine: () => machine,
    library,
    copies,
    plan,
    sync,
    basesOf,
    add: (section = 'security') => sync([], { add: { section, targets } }),
    personal: (others = []) => sync([], { personal: { others } }),
    rows: (...bases) =>
      sectionRows(library(), copies(), basesOf(bases)).map((row) => ({ ...row, path: short(row.path) })),
    text: (name) => nowhere(machine).files.text(absolute(name)),
    write(name, text) {
      machine = withWrites(machine, [{ path: absolute(name), after: { kind: 'file', bytes: Buffer.from(text) } }])
    },
  }
}
