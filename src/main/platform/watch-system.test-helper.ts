import { renameSync } from 'node:fs'
import path from 'node:path'
import { isWithin } from '../../core/disk/paths'

const errorWith = (code) => Object.assign(new Error(code), { code })

/**
 * The watches of macOS or Windows over a sandbox's real files. Changes are told only if they are made through it.
 *
 * macOS has one stream of events for all watches. Opening or closing one restarts it, and events are lost until the
 * next turn. Past `maxPaths`, every watch gets EMFILE. On Windows a watch follows its folder, and locks the folder's
 * parents against being renamed; a change is also told of the folder that holds it; and `unwatchable` places throw.
 */
export class FakeWatchSystem {
  watches = new Set()
  restarts = 0
  isRestarting = false

  constructor(platform, sandbox, { maxPaths = 4096, unwatchable } = {}) {
    Object.assign(this, { platform, sandbox, maxPaths, unwatchable })
  }

  get folders() {
    return [...this.watches].map(({ folder }) => folder)
  }

  watch(folder, reach, events) {
    if (this.unwatchable && isWithin(path, this.sandbox.path(this.unwatchable), folder)) throw errorWith('EISDIR')
    const watch = { folder, reach, events }
    this.watches.add(watch)
    this.restart()
    return { close: () => this.watches.delete(watch) && this.restart() }
  }

  write(name, text) {
    this.sandbox.write({ [name]: text })
    const at = this.sandbox.path(name)
    this.tell(at, true)
    if (this.platform === 'win32') this.tell(path.dirname(at), false)
  }

  rename(name, newName) {
    const [from, to] = [this.sandbox.path(name), this.sandbox.path(newName)]
    const inside = [...this.watches].filter(({ folder }) => isWithin(path, from, folder))
    if (this.platform === 'win32' && inside.some(({ folder }) => folder !== from)) throw errorWith('EPERM')
    renameSync(from, to)
    for (const watch of inside) {
      if (this.platform === 'win32') watch.folder = to
      else if (watch.folder === from) watch.events.changed(path.basename(from), true)
    }
    for (const at of [from, to]) this.tell(at, true)
  }

  tell(at, isStructural) {
    for (const { folder, reach, events } of this.isRestarting ? [] : [...this.watches]) {
      const isSeen = reach === 'tree' ? isWithin(path, folder, path.dirname(at)) : folder === path.dirname(at)
      if (isSeen) events.changed(path.relative(folder, at), isStructural)
    }
  }

  restart() {
    this.restarts++
    if (this.platform !== 'darwin' || this.isRestarting) return
    this.isRestarting = true
    setImmediate(() => {
      this.isRestarting = false
      if (this.watches.size > this.maxPaths)
        for (const { events } of [...this.watches]) events.failed(errorWith('EMFILE'))
    })
  }
}
