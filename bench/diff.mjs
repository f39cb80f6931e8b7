// `foreword diff` of one edit in a packed repository of 100,000 files, beside `check` there.
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { Sandbox } from '../conformance/suite.mjs'
import { CLI } from '../e2e/doors.mjs'
import { report, timeCommands } from './measure.mjs'

const [PACKAGES, FOLDERS, FILES] = [20, 100, 50]
const rules = (count, of) =>
  Array.from({ length: count }, (_, index) => `- Rule ${index} of ${of}: test before you commit.\n`).join('')

const sandbox = new Sandbox({ files: { 'home/large': { git: true }, 'home/large/CLAUDE.md': '@AGENTS.md\n' } })
const top = sandbox.path('home/large')
writeFileSync(`${top}/AGENTS.md`, rules(100, 'the project'))
for (let pack = 0; pack < PACKAGES; pack++) {
  for (let folder = 0; folder < FOLDERS; folder++) {
    const at = `${top}/packages/p${pack}/src/m${folder}`
    mkdirSync(at, { recursive: true })
    // Names differ from folder to folder, so that git cannot share one tree among them.
    for (let file = 0; file < FILES; file++) writeFileSync(`${at}/f${pack}-${folder}-${file}.ts`, `// ${file}\n`)
  }
  writeFileSync(`${top}/packages/p${pack}/AGENTS.md`, rules(30, `package ${pack}`))
}
sandbox.git(top, 'add', '--all')
sandbox.git(top, 'commit', '--quiet', '--message=First')
sandbox.git(top, 'repack', '-adq')
appendFileSync(`${top}/AGENTS.md`, rules(5, 'releases'))

process.chdir(top)
const env = { ...sandbox.env, FOREWORD_DATA_DIR: sandbox.path('data') }
const commands = [
  ['check', '--fail-on', 'never'],
  ['diff', 'HEAD'],
  ['check', '--fail-on', 'never', '--json'],
  ['diff', 'HEAD', '--json'],
].map((args) => [process.execPath, CLI, ...args])
const [check, diff, checkJson, diffJson] = timeCommands(commands, { env, rounds: 5 })
report('one edit among 100,000 files', diff, { baseline: { name: 'check', value: check }, maxRatio: 2.5 })
report('the same as JSON, which has no findings', diffJson, {
  baseline: { name: 'check', value: checkJson },
  maxRatio: 2.5,
})
process.chdir(import.meta.dirname)
sandbox.remove()
