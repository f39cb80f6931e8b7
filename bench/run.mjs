// `npm run bench [NAME…]`. Each figure is measured beside its baseline, in one run. A miss is reported, not failed.
import { cpus, totalmem } from 'node:os'
import { hasDisplay, packageApp, runNode } from '../scripts/electron.mjs'

const BENCHMARKS = {
  'cold-preview': 'command',
  tokens: 'command',
  plugins: 'command',
  hostile: 'command',
  index: 'command',
  check: 'command',
  'large-check': 'command',
  diff: 'command',
  sync: 'command',
  history: 'command',
  activity: 'command',
  dashboard: 'window',
  'first-index': 'window',
  stress: 'window',
  'import-skills': 'window',
  'change-folder': 'window',
  scrolling: 'window',
  typing: 'window',
  'skill-search': 'window',
  'file-tree': 'window',
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS)
const unknown = names.find((name) => !(name in BENCHMARKS))
if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(BENCHMARKS).join(', ')}.`)

const app = names.some((name) => BENCHMARKS[name] === 'window') ? packageApp() : {}
console.log(
  `\n${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}`,
)
if (app.executable) console.log(`Electron ${app.version}${hasDisplay ? '' : ' under Xvfb, with no GPU'}`)

for (const name of names) {
  const needsWindow = BENCHMARKS[name] === 'window'
  console.log(`\n${name}`)
  if (needsWindow && !app.executable) console.log(`  skipped: ${app.obstacle}`)
  else runNode(`bench/${name}.mjs`, [], { env: { FOREWORD_APP: app.executable ?? '' }, withDisplay: needsWindow })
}
