// A suite is a folder with `trees/` (small homes and projects) and `recorded/` (what each real agent made of them).
import { execFileSync } from 'node:child_process'
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'

function jsonFilesIn(folder) {
  return readdirSync(folder).map((name) => [
    basename(name, '.json'),
    JSON.parse(readFileSync(join(folder, name), 'utf8')),
  ])
}

/** Each tree gains its `name`, and `set`: `common`, or the one agent that it is for. */
export function readSuite(folder) {
  return {
    trees: jsonFilesIn(join(folder, 'trees')).flatMap(([set, trees]) =>
      Object.entries(trees).map(([name, tree]) => ({ ...tree, name, set })),
    ),
    recordings: Object.fromEntries(jsonFilesIn(join(folder, 'recorded'))),
  }
}

/** A tree, written out under a temporary folder. */
export class Sandbox {
  constructor({ files = {}, cwd = 'home', env = {}, read }) {
    this.root = realpathSync(mkdtempSync(join(tmpdir(), 'foreword')))
    this.home = this.path('home')
    this.cwd = this.path(cwd)
    this.read = read && this.path(read)
    this.env = { PATH: process.env.PATH, HOME: this.home, LANG: 'C.UTF-8' }
    mkdirSync(this.home)
    this.write(files)
    mkdirSync(this.cwd, { recursive: true })
    for (const [name, value] of Object.entries(env)) this.env[name] = this.#rooted(value)
  }

  path(relative) {
    return join(this.root, relative)
  }

  write(files) {
    for (const [name, entry] of Object.entries(files)) {
      mkdirSync(dirname(this.path(name)), { recursive: true })
      this.#create(this.path(name), entry)
    }
  }

  git(folder, ...args) {
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com']
    return execFileSync('git', [...identity, ...args], { cwd: folder, env: this.env, encoding: 'utf8', stdio: 'pipe' })
  }

  /** A copy of a JSON value with this sandbox's root written as `$ROOT`, as recordings have it. */
  unrooted(value) {
    return JSON.parse(JSON.stringify(value), (_, inner) =>
      typeof inner === 'string' ? inner.split(this.root).join('$ROOT') : inner,
    )
  }

  remove() {
    rmSync(this.root, { recursive: true, force: true })
  }

  #rooted(text) {
    return text.split('$ROOT').join(this.root)
  }

  #create(at, entry) {
    if (typeof entry === 'string') return writeFileSync(at, this.#rooted(entry))
    if ('parts' in entry) return writeFileSync(at, entry.parts.map(([text, times]) => text.repeat(times)).join(''))
    if ('base64' in entry) return writeFileSync(at, entry.base64, 'base64')
    if ('link' in entry) return symlinkSync(this.#rooted(entry.link), at)
    if ('dir' in entry) return mkdirSync(at, { recursive: true })
    if ('git' in entry) return this.git(this.root, 'init', '--initial-branch=main', at)
    if (!('worktree' in entry)) throw new Error(`Unknown kind of entry at ${at}`)
    this.git(this.path(entry.worktree), 'commit', '--allow-empty', '--message=First')
    this.git(this.path(entry.worktree), 'worktree', 'add', '--detach', at)
  }
}

/** The parts of a preview that a recording has, in a form that can be compared with `comparable(recorded, recorded)`. */
export function comparable(preview, recorded) {
  const pick = (object, keys) => Object.fromEntries(keys.toSorted().map((key) => [key, object[key]]))
  const listed = (entries, known) =>
    entries
      .map((entry) => pick(entry, Object.keys(known.find(({ name }) => name === entry.name) ?? { name: '' })))
      .map((entry) => JSON.stringify(entry))
      .sort()
  return Object.fromEntries(
    Object.entries(recorded).map(([key, value]) => [
      key,
      Array.isArray(value) ? listed(preview[key] ?? [], value) : preview[key],
    ]),
  )
}
