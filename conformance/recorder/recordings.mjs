// Which trees a run covers, and saving what it saw.
import { existsSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { readSuite } from '../suite.mjs'

const MAIN = join(import.meta.dirname, '..')
const CONTEXT = join(MAIN, 'context')
const OWN = join(MAIN, 'own')

/** The suites with a tree to run. `names` holds all of the agent's trees in a suite, and `trees` the chosen ones. */
export function suitesFor(id, { only, own }) {
  // A suite that bears the agent's name has its own copy of the common trees.
  const usual = existsSync(join(MAIN, id)) ? [join(MAIN, id)] : [MAIN, CONTEXT]
  const suites = (own ? [OWN] : [...usual, OWN]).map((folder) => {
    const { trees, recordings } = readSuite(folder)
    const forAgent = trees.filter(({ set }) => set === 'common' || set === id)
    const file = join(folder, 'recorded', `${id}.json`)
    return {
      file,
      label: relative(join(MAIN, '..'), file),
      recording: recordings[id],
      names: forAgent.map(({ name }) => name),
      trees: forAgent.filter(({ name }) => only?.includes(name) ?? true),
    }
  })
  const unknown = only?.find((name) => !suites.some(({ names }) => names.includes(name)))
  const where = own ? ' in `conformance/own`' : ''
  if (unknown !== undefined) throw new Error(`There is no tree \`${unknown}\` for \`${id}\`${where}.`)
  const chosen = suites.filter(({ trees }) => trees.length > 0)
  if (chosen.length === 0) throw new Error(`There is no tree for \`${id}\`${where}.`)
  return chosen
}

/** A recording names one version, so a part of it can be replaced only by that version. */
export function requireOneVersion({ label, recording, names, trees }, version) {
  if (recording && recording.version !== version && trees.length < names.length)
    throw new Error(`\`${label}\` is from ${recording.version}. To save ${version} there, leave out \`--only\`.`)
}

/** Cases that were not run stay as they are, and those whose tree is gone are dropped. */
export function save({ file, label, recording, names }, heading, seen) {
  const known = { ...recording?.cases, ...seen }
  const cases = Object.fromEntries(names.filter((name) => name in known).map((name) => [name, known[name]]))
  writeFileSync(file, `${JSON.stringify({ ...heading, cases }, null, 1)}\n`)
  console.log(`Saved ${label}`)
}
