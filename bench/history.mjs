// History and the writer in one process, as in the app: a command's start would hide their time.
import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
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
        writer: entry('writer/writer.ts'),
        versions: entry('history/versions.ts'),
        journal: entry('history/journal.ts'),
        batch: entry('history/git/batch.ts'),
        refs: entry('history/git/refs.ts'),
      },
      output: { format: 'cjs', entryFileNames: '[name].cjs' },
    },
  },
})
const load = createRequire(sandbox.path('built/'))
const { History } = load('./history.cjs')
const { Writer } = load('./writer.cjs')
const { addVersion, lastVersion, versionOf } = load('./versions.cjs')
const { addEntry, journalHead } = load('./journal.cjs')
const { Batch } = load('./batch.cjs')
const { JOURNAL_REF, refOf } = load('./refs.cjs')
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
  /** Stores what so many saves would: packed 250 at a time, and the last 100 loose. */
  async function fill(count) {
    await save()
    const { store } = history.historyStore
    let [last, entry] = [await lastVersion(store, path), await journalHead(store)]
    const about = { path, kind: 'saved', summary: 'Save' }
    while (saves < count - 100) {
      const batch = new Batch()
      for (const end = Math.min(saves + 250, count - 100); saves < end;) {
        const after = { kind: 'file', bytes: Buffer.from(`${RULES}${saves++}\n`) }
        last = addVersion(batch, last, { before, after }, about)
        entry = addEntry(batch, { ...about, path: undefined, time: last.data.time, versions: [versionOf(last)] }, entry)
        before = after
      }
      batch.heads.set(refOf(path), last.id).set(JOURNAL_REF, entry)
      await history.historyStore.locked(() => store.write(batch))
      await packed()
    }
    writeFileSync(path, before.bytes)
    while (saves < count) await save()
  }
  // Packing keeps no process alive, so a timer does.
  async function packed() {
    do await setTimeout(1)
    while (history.historyStore.packing)
  }
  const files = () => readdirSync(data, { recursive: true, withFileTypes: true }).filter((each) => each.isFile()).length
  return { history, writer, fill, save, files, page: () => history.timeline(path) }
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
report('files that hold those versions', large.files(), { unit: 'files' })
await large.history.observe([sandbox.path('home/small/AGENTS.md')])
report(
  'forgetting a file beside those 10,000 versions',
  await timed(() => large.history.forget(sandbox.path('home/small/AGENTS.md'))),
  {},
)

/** Runs `work`, and reports the longest time for which it kept the thread to itself. */
async function watched(work) {
  const delays = monitorEventLoopDelay({ resolution: 1 })
  delays.enable()
  const time = await timed(work)
  delays.disable()
  return { time, longest: delays.max / 1e6 }
}

for (const [count, size] of [
  [100, 100],
  [1000, 10],
]) {
  const projects = Array.from({ length: count }, (_, project) => {
    const top = `home/code${count}/${project}`
    sandbox.write({ [`${top}/.git/HEAD`]: 'ref: refs/heads/main\n', [`${top}/.claude/rules`]: { dir: true } })
    const paths = Array.from({ length: size }, (_, file) => sandbox.path(`${top}/.claude/rules/${file}.md`))
    for (const file of paths) writeFileSync(file, RULES + file)
    return { paths, within: sandbox.path(top) }
  })
  // A file that was written in the last two seconds is always read again.
  await setTimeout(2100)
  const hashAll = () =>
    projects.flatMap(({ paths }) => paths.map((file) => createHash('sha1').update(readFileSync(file)).digest()))
  const baseline = {
    name: 'reading and hashing them',
    value: median([await timed(hashAll), await timed(hashAll), await timed(hashAll)]),
  }
  // As the app gives them: 2,000 files at a time.
  async function observeAll({ history }) {
    for (let at = 0; at < count; at += count / 5) await history.observeMany(projects.slice(at, at + count / 5))
  }
  const first = await watched(() => observeAll(open(`first${count}`)))
  report(`first sight of 10,000 files in ${count} projects`, first.time, { baseline, maxRatio: 15 })
  report('longest block of the thread meanwhile', first.longest, { max: 50 })
  report('a new start with none of them changed', await timed(() => observeAll(open(`first${count}`))), { baseline })
  if (count > 100) continue

  const app = open('app')
  let isObserving = true
  const observing = observeAll(app).finally(() => (isObserving = false))
  const waits = []
  while (isObserving) waits.push(await setTimeout(200).then(() => timed(app.save)))
  await observing
  report('slowest save during a first sight', Math.max(...waits), {})

  const writes = projects
    .slice(0, 25)
    .flatMap(({ paths }) => paths)
    .map((path) => ({
      path,
      before: { kind: 'file', bytes: readFileSync(path) },
      after: { kind: 'file', bytes: Buffer.from(`${RULES}${path} changed`) },
    }))
  report('a change of 2,500 files', await timed(() => open('change').writer.apply({ summary: 'Replace', writes })), {})
}
sandbox.remove()
