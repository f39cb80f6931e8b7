// What a commit and the index hold.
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
  private readonly folders = new Map([['', new Map<string, Item>()]])

  itemsIn(folder: string): ReadonlyMap<string, Item> | undefined {
    return this.folders.get(folder)
  }

  at(relative: string): Item | undefined {
    const [folder, name] = split(relative)
    return this.folders.get(folder)?.get(name)
  }

  add(relative: string, item: Item): void {
    const [folder, name] = split(relative)
    let items = this.folders.get(folder)
    if (!items) {
      this.folders.set(folder, (items = new Map<string, Item>()))
      this.add(folder, FOLDER)
    }
    // Git refuses to check these out, though a tree can be made to hold them.
    if (name !== '..' && name !== '.' && name !== '.git') items.set(name, item)
    if (isSubmodule(item)) this.submodules.set(relative, item)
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
