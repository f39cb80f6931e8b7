// What a commit and the index hold.
import path from 'node:path'
import type { Git } from './run'

/** Mode and object id, as in `100644 5626abf…`. Plain strings, because there may be a million. */
export type Item = string

export const FOLDER: Item = '040000 '
export const modeOf = (item: Item): string => item.slice(0, 6)
export const objectOf = (item: Item): string => item.slice(item.lastIndexOf(' ') + 1)
export const isLink = (item: Item): boolean => item.startsWith('120000')
export const isSubmodule = (item: Item): boolean => item.startsWith('160000')

/** Items by folder and name. Paths are from the top and written with `/`, and the top itself is ''. */
export class Listing {
  readonly submodules = new Map<string, Item>()
  /** Each name and then its item. Most folders of the index are never asked about, and so never become a map. */
  private readonly folders = new Map<string, string[]>([['', []]])
  private readonly maps = new Map<string, Map<string, Item>>()
  private last = { folder: '', added: this.addedTo('') }

  itemsIn(folder: string): ReadonlyMap<string, Item> | undefined {
    const [known, added] = [this.maps.get(folder), this.folders.get(folder)]
    if (known || !added) return known
    const items = new Map<string, Item>()
    for (let at = 0; at < added.length; at += 2) items.set(added[at] ?? '', added[at + 1] ?? '')
    // Git refuses to check these out, though a tree can be made to hold them.
    for (const name of ['.', '..', '.git']) items.delete(name)
    this.maps.set(folder, items)
    return items
  }

  at(relative: string): Item | undefined {
    const [folder, name] = split(relative)
    return this.itemsIn(folder)?.get(name)
  }

  /** Those of the same name in any folder, and those with the same ending beside it. */
  filesLike(relative: string): [relative: string, item: Item][] {
    const [own, name] = split(relative)
    const ending = path.posix.extname(name) || name
    const found: [string, Item][] = []
    for (const [folder, added] of this.folders) {
      for (let at = 0; at < added.length; at += 2) {
        const [other = '', item = ''] = [added[at], added[at + 1]]
        if (item.startsWith('100') && (folder === own ? other.endsWith(ending) : other === name))
          found.push([folder ? `${folder}/${other}` : other, item])
      }
    }
    return found
  }

  /** Only before the first question. */
  add(relative: string, item: Item): void {
    const [folder, name] = split(relative)
    if (folder !== this.last.folder) this.last = { folder, added: this.addedTo(folder) }
    this.last.added.push(name, item)
    if (isSubmodule(item)) this.submodules.set(relative, item)
  }

  private addedTo(folder: string): string[] {
    let added = this.folders.get(folder)
    if (!added) {
      this.folders.set(folder, (added = []))
      this.add(folder, FOLDER)
    }
    return added
  }
}

export function split(relative: string): [folder: string, name: string] {
  const slash = relative.lastIndexOf('/')
  return [relative.slice(0, Math.max(slash, 0)), relative.slice(slash + 1)]
}

const records = (output: Buffer): string[] => output.toString().split('\0').slice(0, -1)

export function listCommit(git: Git, commit: string): Listing {
  const listing = new Listing()
  for (const record of records(git.output(['ls-tree', '-r', '-z', '--full-tree', '--end-of-options', commit]))) {
    const tab = record.indexOf('\t')
    listing.add(record.slice(tab + 1), record.slice(0, tab))
  }
  return listing
}

export interface Checkout {
  index: Listing
  /** The files that are neither in the index nor ignored. A repository inside this one ends with `/`. */
  untracked: string[]
  /** The part of the index that a sparse checkout leaves out. */
  skipped: [relative: string, item: Item][]
  hasConflicts: boolean
}

export function listCheckout(git: Git): Checkout {
  const checkout: Checkout = { index: new Listing(), untracked: [], skipped: [], hasConflicts: false }
  for (const record of records(git.output(['ls-files', '-z', '-t', '--stage', '--others', '--exclude-standard']))) {
    if (record.startsWith('?')) {
      checkout.untracked.push(record.slice(2))
      continue
    }
    // `H 100644 5626abf… 0<tab>path`
    const tab = record.indexOf('\t')
    const [relative, item] = [record.slice(tab + 1), record.slice(2, tab - 2)]
    checkout.index.add(relative, item)
    if (record.startsWith('S')) checkout.skipped.push([relative, item])
    if (record[tab - 1] !== '0') checkout.hasConflicts = true
  }
  return checkout
}

/** The index as it would be committed: without the files of `git add --intent-to-add`, which it lists as empty. */
export function listStaged(git: Git, index: Listing): Listing {
  const emptyTree = git.output(['hash-object', '-t', 'tree', '--no-filters', '--stdin'], '').toString().trim()
  const options = ['--cached', '--name-only', '-z', '--no-renames', '--ignore-submodules=none']
  const staged = new Listing()
  for (const relative of records(git.output(['diff-index', ...options, '--ita-invisible-in-index', emptyTree, '--']))) {
    const item = index.at(relative)
    if (item) staged.add(relative, item)
  }
  return staged
}
