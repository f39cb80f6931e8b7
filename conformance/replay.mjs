// Puts recorded transcripts into a sandbox, as if the agent had just run there.
import { createHash } from 'node:crypto'
import { join } from 'node:path'
import { readSuite } from './suite.mjs'

const HOUR = 3_600_000
const TIME = /"(\d{4}-\d\d-\d\dT[\d:.]+Z)"/g

export const { trees, recordings } = readSuite(join(import.meta.dirname, 'transcripts'))

export const transcriptTree = (name) => trees.find((each) => each.name === name)

/** The run is after the sandbox's files were written, unless `hours` is negative. */
export function writeTranscripts(sandbox, name, { hours = 1, alter = (text) => text } = {}) {
  const { set, cwd } = transcriptTree(name)
  const files = Object.entries(recordings[set].cases[name])
  const shift = Date.now() + hours * HOUR - Date.parse([...JSON.stringify(files).matchAll(TIME)][0][1])
  for (const [path, records] of files) {
    const text = records
      .map((record) => `${JSON.stringify(record)}\n`)
      .join('')
      .replaceAll('$CWD_HASH', createHash('sha256').update(sandbox.path(cwd)).digest('hex'))
      .replace(TIME, (_, time) => JSON.stringify(new Date(Date.parse(time) + shift)))
    sandbox.write({ [path]: alter(text) })
  }
}
