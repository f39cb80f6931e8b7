// History and the writer in one process, as in the app: a command's start would hide their time.
import { mkdirSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { build } from 'vite'
import { Sandbox } from '../conformance/suite.mjs'
import { median, report } from './measure.mjs'

const sandbox = new Sandbox({})
const entry = (name) => join(import.meta.dirname, '../src/main', name)
await build({
  configFile: false,
  logLevel: 'warn',
  ssr: { noExternal: true },
  build: {
    ssr: true,
    emptyOutDir: false,
    outDir: sandbox.path('built'),
    rolldownOptions: {
      input: {
        history: entry('history/history.ts'),
        writer: entry('changes/writer.ts'),
        versions: entry('history/versions.ts'),
        journal: entry('history/journal.ts'),
      },
      output: { format: 'cjs', entryFileNames: '[name].cjs' },
    },
  },
})
const load = createRequire(sandbox.path('built/'))
const [{ History }, { Writer }] = [load('./history.cjs'), load('./writer.cjs')]
const [{ lastVersion, refOf, writeVersion }, { journalHead, writeEntry }] = [
  load('./versions.cjs'),
  load('./journal.cjs'),
]
const host = () => ({ home: sandbox.home, env: {}, platform: process.platform })
const RULES = Array.from({ length: 100 }, (_, line) => `- Rule ${line}: run the tests first.\n`).join('')

function open(name) {
  const [data, path] = [sandbox.path(`data/${name}`), sandbox.path(`home/${name}/AGENTS.md`)]
  const history = new History(data, host, console.error)
  const writer = new Writer(history, data, host, console.error)
  let [before, saves] = [{ kind: 'absent' }, 0]
  async function save() {
    const after = { kind: 'file', bytes: Buffer.from(`${RULES}${saves++}\n`) }
    await writer.apply({ summary: 'Save', writes: [{ path, before, after }] })
    before = after
  }
  /** Stores the loose objects that so many saves would, without their locks, renames and waits for the disk. */
  async function fill(count) {
    await save()
    const { store } = history.vault
    store.put = async (at, data) => {
      mkdirSync(dirname(at), { recursive: true })
      writeFileSync(at, data)
    }
    let [last, entry] = [await lastVersion(store, path), await journalHead(store)]
    const about = { path, kind: 'saved', summary: 'Save' }
    while (saves < count) {
      before = { kind: 'file', bytes: Buffer.from(`${RULES}${saves++}\n`) }
      const version = await writeVersion(store, last, before, about)
      const record = { time: version.time, kind: 'saved', summary: 'Save', versions: [version], madeFolders: [] }
      ;[last, entry] = await Promise.all([store.readCommit(version.version), writeEntry(store, record, entry)])
    }
    delete store.put
    await store.setHead(refOf(path), last.id)
    await store.setHead('refs/heads/journal', entry)
    writeFileSync(path, before.bytes)
  }
  return { history, fill, save, page: () => history.timeline(path) }
}

async function timed(work) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

const [small, large] = [open('small'), open('large')]
await Promise.all([small.fill(100), large.fill(10_000)])
for (const [what, action] of [
  ['first page of a timeline', 'page'],
  ['save', 'save'],
]) {
  const [few, many] = [[], []]
  for (let round = 0; round < 21; round++) {
    few.push(await timed(small[action]))
    many.push(await timed(large[action]))
  }
  report(`${what} at 10,000 versions`, median(many), { baseline: { name: 'at 100', value: median(few) }, maxRatio: 2 })
}
report(
  'forgetting a file beside those 10,000 versions',
  await timed(() => large.history.forget(sandbox.path('home/other.md'))),
  {},
)

const projects = Array.from({ length: 100 }, (_, project) => {
  sandbox.write({ [`home/code/${project}`]: { git: true }, [`home/code/${project}/.claude/rules`]: { dir: true } })
  const top = sandbox.path(`home/code/${project}`)
  const files = Array.from({ length: 100 }, (_, file) => join(top, `.claude/rules/${file}.md`))
  for (const file of files) writeFileSync(file, RULES + file)
  return { top, files }
})
// A file that was written in the last two seconds is always read again.
await setTimeout(2100)
const observeAll = ({ history }) => Promise.all(projects.map(({ top, files }) => history.observe(files, top)))
const app = open('app')
let isObserving = true
const first = timed(() => observeAll(app)).finally(() => (isObserving = false))
const waits = []
while (isObserving) waits.push(await setTimeout(1000).then(() => timed(app.save)))
report('first sight of 10,000 files', await first, {})
report('slowest save meanwhile', Math.max(...waits), {})
report('a new start with none of them changed', await timed(() => observeAll(open('app'))), {
  baseline: { name: 'first sight', value: await first },
})
sandbox.remove()
