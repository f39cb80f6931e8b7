import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { inflateSync } from 'node:zlib'
import { replacing, writingThrough } from '../../core/changes/change'
import { textFile } from '../../core/disk/contents'
import { freshFiles } from '../platform/entries'
import { sandboxWith } from '../sandbox.test-helper'
import { Writer } from '../writer/writer'
import { History } from './history'

export const FILE = 'home/p/AGENTS.md'

/** A history and a writer over real files, with a repository at `home/p`. Paths are from the sandbox's root. */
export function historyWith(files = {}) {
  const sandbox = sandboxWith({ 'home/p': { git: true }, ...files })
  const at = (name) => sandbox.path(name)
  const told = []
  const host = () => ({ home: sandbox.home, env: {}, platform: process.platform })
  const history = new History(at('data'), host, (text) => told.push(text))
  const writer = new Writer(history, at('data'), host, (text) => told.push(text))
  const saving = (name, text) => ({ summary: 'Save', writes: [writingThrough(freshFiles(), at(name), textFile(text))] })
  const git = (...args) => sandbox.git(sandbox.root, '--git-dir', at('data/history.git'), ...args)
  const versions = async (name) => (await history.timeline(at(name), { limit: Infinity })).items
  async function textOf(name, { version }) {
    const { contents } = await history.read(at(name), version)
    return contents.kind === 'file' ? Buffer.from(contents.bytes).toString() : contents
  }
  return {
    ...{ sandbox, at, told, host, history, writer, saving, git, versions },
    save: (name, text) => writer.apply(saving(name, text)),
    replace: (contentsByName) =>
      writer.apply({
        summary: 'Replace',
        writes: Object.entries(contentsByName).map(([name, after]) => replacing(freshFiles(), at(name), after)),
      }),
    undo: async (id) => writer.apply(await writer.planUndo(id)),
    restore: async (name, { version }) => writer.apply(await writer.planRestore(at(name), version)),
    observe: (...names) => history.observe(names.map(at), at('home/p')),
    read: (name) => readFileSync(at(name), 'utf8'),
    texts: async (name) => Promise.all((await versions(name)).map((version) => textOf(name, version))),
  }
}

export function filesIn(folder) {
  return readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((file) => statSync(file).isFile())
}

/** The text of every file below a folder, with git's objects inflated. */
export function everythingIn(folder) {
  return filesIn(folder)
    .flatMap((file) =>
      /objects.([\da-f]{2}.|.*\.pack$)|tmp.[\da-f-]{36}$/.test(file)
        ? streamsIn(readFileSync(file))
        : readFileSync(file),
    )
    .join('\n')
}

/** Found by their headers, so that a pack with no index hides nothing. */
function streamsIn(bytes) {
  const streams = []
  for (let at = 0; at < bytes.length - 1; at++) {
    if ((bytes[at] & 0x8f) !== 8 || bytes.readUInt16BE(at) % 31 !== 0) continue
    try {
      const { buffer, engine } = inflateSync(bytes.subarray(at), { info: true })
      streams.push(buffer)
      at += engine.bytesWritten - 1
    } catch {
      // It only looked like a header.
    }
  }
  return streams
}

/** So many rule files, each with a text of its own. */
export function rules(count, label = 'rule') {
  return Object.fromEntries(Array.from({ length: count }, (_, n) => [`home/p/rules/${label}${n}.md`, `${label} ${n}`]))
}
