// Records the transcripts that an agent writes for the trees in ../transcripts.
import { createHash } from 'node:crypto'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { readSuite, Sandbox } from '../suite.mjs'
import { LAST_WORD, PROMPT } from './mock-model.mjs'
import { lessProse } from './prose.mjs'
import { playSessions } from './sessions.mjs'

const FOLDER = join(import.meta.dirname, '..', 'transcripts')

export function transcriptTrees(id) {
  const trees = readSuite(FOLDER).trees.filter(({ set }) => set === id)
  if (trees.length === 0) throw new Error(`There is no tree for \`${id}\` in \`conformance/transcripts\`.`)
  return trees
}

const stringsOf = (value) => (typeof value === 'object' ? Object.values(value).flatMap(stringsOf) : String(value))

async function transcriptsOf(agent, tree, observe) {
  // The guidance as it was in the request says which of the agent's words are the wrapper.
  const { preamble } = await observe(tree)
  // Some agents store a call's input as JSON text.
  const own = [preamble, PROMPT, LAST_WORD, JSON.stringify(tree.starts), ...stringsOf(tree)].join('\n')
  const sandbox = new Sandbox(tree)
  const unrooted = (text) =>
    text
      .replaceAll(sandbox.root, '$ROOT')
      .replaceAll(sandbox.root.slice(1).replace(/[^a-z\d]/gi, '-'), 'ROOT')
      .replaceAll(createHash('sha256').update(sandbox.cwd).digest('hex'), '$CWD_HASH')
      .replaceAll(agent.scratch, '$SCRATCH')
  const recordsIn = (text) => text.match(/.+/g).map((line) => lessProse(JSON.parse(unrooted(line)), own))
  try {
    const files = Object.entries(await playSessions(agent, sandbox, tree.starts))
    return Object.fromEntries(files.map(([path, text]) => [unrooted(path), recordsIn(text)]))
  } finally {
    sandbox.remove()
  }
}

/** JSON with one record on each line. */
function written(value, indent = '') {
  if (typeof value !== 'object') return JSON.stringify(value)
  const inner = `${indent} `
  if (Array.isArray(value)) return `[\n${value.map((record) => inner + JSON.stringify(record)).join(',\n')}\n${indent}]`
  const entries = Object.entries(value).map(([key, each]) => `${inner}${JSON.stringify(key)}: ${written(each, inner)}`)
  return `{\n${entries.join(',\n')}\n${indent}}`
}

/** Ids and times are new in each run, so there is nothing to compare: the unit tests judge what is saved. */
export async function recordTranscripts(agent, trees, observe, write) {
  const cases = {}
  for (const tree of trees) {
    cases[tree.name] = await transcriptsOf(agent, tree, observe)
    console.log(`${tree.name}: ${Object.values(cases[tree.name]).flat().length} records`)
  }
  if (!write) return
  mkdirSync(join(FOLDER, 'recorded'), { recursive: true })
  const recording = { agent: agent.id, version: agent.version, cases }
  writeFileSync(join(FOLDER, 'recorded', `${agent.id}.json`), `${written(recording)}\n`)
  console.log(`Saved conformance/transcripts/recorded/${agent.id}.json`)
}
