// A preview of every agent in a folder that holds a hostile file, under a heap of 512 MB.
import { rmSync } from 'node:fs'
import { dirname } from 'node:path'
import { Sandbox } from '../conformance/suite.mjs'
import { CLI } from '../e2e/doors.mjs'
import { HOSTILE_FILES, writeImportBomb } from '../e2e/hostile.mjs'
import { SHOP, shopFiles } from '../e2e/shop.mjs'
import { report, timeCommands } from './measure.mjs'

const sandbox = new Sandbox({ files: shopFiles })
const previewOf = (folder) => [
  process.execPath,
  '--max-old-space-size=512',
  CLI,
  'preview',
  '--json',
  '--cwd',
  sandbox.path(folder),
]

const cases = { ...HOSTILE_FILES, 'an import bomb': { make: (at) => writeImportBomb(dirname(at)) } }
for (const [name, { make }] of Object.entries(cases)) {
  sandbox.write({ [`${SHOP}/hostile`]: { dir: true } })
  make(sandbox.path(`${SHOP}/hostile/AGENTS.md`))
  const [hostile, sound] = timeCommands([previewOf(`${SHOP}/hostile`), previewOf(`${SHOP}/apps`)], {
    env: sandbox.env,
    rounds: 3,
  })
  report(name, hostile, { baseline: { name: 'a sound folder', value: sound }, max: 2000 })
  rmSync(sandbox.path(`${SHOP}/hostile`), { recursive: true })
}
sandbox.remove()
