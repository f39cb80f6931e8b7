import { selectAgents } from '../agents/select'
import { runTask } from '../base/task'
import { withWrites } from '../disk/place'
import { placeIn, repository } from '../preview/preview.test-helper'
import { findingsOf } from './findings'
import { auditOf, openTarget } from './target'

export const TOP = '/home/shop'
export const THREE = 'claude-code,codex,gemini-cli'
export const ALL = selectAgents()
  .map(({ id }) => id)
  .join()

/** Lines that no text about another topic shares. */
export const rules = (topic, lines = 10) =>
  Array.from({ length: lines }, (_, line) => `- Rule ${line} about ${topic}.\n`).join('')
export const skill = (name, description = `Use it to ${name}.`, body = 'Follow the steps.\n') =>
  `---\nname: ${name}\ndescription: ${description}\n---\n${body}`
export const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')
export const invisible = (text) => [...text].map((each) => String.fromCodePoint(0xe0000 + each.charCodeAt(0))).join('')
/** In parts, so that no scanner takes this file for a leak. */
export const TOKEN = ['ghp', 'k3Jd8sLq0Zx7Vb2Nm5Rt9Wy4Hc6Fg1Pa8UeQ'].join('_')

export const absolute = (name) =>
  name.startsWith('/') ? name : name.replace(/^(~\/)?/, (home) => (home ? '/home/' : `${TOP}/`))
export const short = (path) => path.replace(`${TOP}/`, '').replace('/home/', '~/')

/** A repository in memory. Names are from its top or from `~`, and agents are ids between commas. */
export function projectWith(files, ids, { exclude = [], isPersonal = false, ...options } = {}) {
  const tree = Object.fromEntries(Object.entries(files).map(([name, entry]) => [absolute(name), entry]))
  const place = placeIn({ ...repository(TOP), ...tree }, options)
  const agents = selectAgents(ids.split(','))
  const project = isPersonal ? undefined : { path: place.cwd, exclude }
  const targetOn = (machine) => runTask(openTarget(machine, { project, agents: ids.split(',') }))
  function findings(writes = []) {
    const machine = withWrites(place.machine, writes)
    return runTask(findingsOf(runTask(auditOf(machine, targetOn(machine)))))
  }
  return { place, agents, machine: place.machine, target: targetOn(place.machine), findings }
}

export const findingsIn = (files, ids, options) => projectWith(files, ids, options).findings()

const rowOf = ({ severity, id, path, line, agents }) => `${severity} ${id} ${short(path)}:${line} ${agents.join()}`

/** Each finding as `SEVERITY ID PATH:LINE AGENTS`. */
export const rowsIn = (files, ids, options) => findingsIn(files, ids, options).map(rowOf)

/** One file that every agent gets once. */
export const LINKED = {
  'AGENTS.md': rules('the shop'),
  'CLAUDE.md': { link: 'AGENTS.md' },
  'GEMINI.md': { link: 'AGENTS.md' },
}

/** Writes as a tree, with null for a deletion. */
export function written(writes) {
  const entryOf = ({ kind, bytes, target }) =>
    kind === 'file' ? Buffer.from(bytes).toString() : kind === 'link' ? { link: target } : null
  return Object.fromEntries(writes.map(({ path, after }) => [short(path), entryOf(after)]))
}
