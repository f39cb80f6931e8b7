// What a commit and the index hold.
import path from 'node:path'
import type { Entry } from '../../../core'
import type { Git } from './run'

/** Mode and object id, as in `100644 5626abf…`. Plain strings, because there may be a million. */
export type Item = string

export const FOLDER: Item = '040000 '
export const modeOf = (item: Item): string => item.slice(0, 6)
export const objectOf = (item: Item): string => item.slice(item.lastIndexOf(' ') + 1)
export const isLink = (item: Item): boolean => item.startsWith('120000')
export const isSubmodule = (item: Item): boolean => item.startsWith('160000')

// Bounded, so that a huge folder cannot overflow the matcher's stack.
const RUN_IN_ONE_FOLDER = /[^\t]*\t([^\0]*\/|)[^\0/]*\0(?:[^\t]*\t\1[^\0/]*\0){0,1000}/gy
// In the index, a tag stands before the mode.
const SUBMODULE = /(?<=^|\0)(?:\w )?160000 /g

/**
 * Items by folder and name. Paths are from the top and written with `/`, and the top itself is ''. It keeps git's output
 * as it is, because making a string of each line of a large repository costs more than all else.
 */
export class Listing {
  readonly submodules = new Map<string, Item>()
  private readonly folders = new Map<string, Folder>([['', { runs: [], children: [] }]])

  /** `text` has records of the form `ITEM<tab>PATH<nul>`. `tidy` takes an item out of what else stands before the tab. */
  constructor(
    private readonly text = '',
    private readonly tidy: (head: string) => Item = (head) => head,
  ) {
    for (const { 0: run, 1: folder = '', index } of text.matchAll(RUN_IN_ONE_FOLDER))
      this.folderAt(folder.slice(0, -1)).runs.push([index, index + run.length])
    if (!text.includes('160000 ')) return
    for (const { index } of text.matchAll(SUBMODULE)) this.submodules.set(...this.recordAt(index))
  }

  static of(items: Iterable<readonly [relative: string, item: Item]>): Listing {
    return new Listing(Array.from(items, ([relative, item]) => `${item}\t${relative}\0`).join(''))
  }

  itemsIn(relative: string): ReadonlyMap<string, Item> | undefined {
    const folder = this.folders.get(relative)
    if (!folder || folder.items) return folder?.items
    const items = new Map<string, Item>()
    for (const [from, to] of folder.runs)
      for (let start = from; start < to; start = this.text.indexOf('\0', start) + 1)
        items.set(...this.recordAt(start, relative ? relative.length + 1 : 0))
    for (const name of folder.children) items.set(name, FOLDER)
    // Git refuses to check these out, though a tree can be made to hold them.
    for (const name of ['.', '..', '.git']) items.delete(name)
    return (folder.items = items)
  }

  /** Whether a folder holds just these regular files, in this order. Most do, and this tells without making its items. */
  holdsJust(relative: string, entries: readonly Entry[]): boolean {
    const { text } = this
    const folder = this.folders.get(relative)
    if (!folder || folder.children.length > 0) return false
    const skipped = relative ? relative.length + 2 : 1
    let met = 0
    for (const [from, to] of folder.runs) {
      for (let start = from; start < to; start++) {
        const entry = entries[met++]
        if (entry?.kind !== 'file' || !text.startsWith('100', start)) return false
        const nameAt = text.indexOf('\t', start) + skipped
        start = nameAt + entry.name.length
        if (text[start] !== '\0' || !text.startsWith(entry.name, nameAt)) return false
      }
    }
    return met === entries.length
  }

  at(relative: string): Item | undefined {
    const [folder, name] = split(relative)
    return this.itemsIn(folder)?.get(name)
  }

  /** The files of the same name in any folder, and those with the same ending beside it. */
  filesLike(relative: string): [relative: string, item: Item][] {
    const [own, name] = split(relative)
    const ending = path.posix.extname(name) || name
    const beside = [...(this.itemsIn(own)?.keys() ?? [])].filter((other) => other.endsWith(ending))
    return [...this.folders.keys()].flatMap((folder) =>
      (folder === own ? beside : [name]).flatMap((each): [string, Item][] => {
        const item = this.itemsIn(folder)?.get(each)
        return item?.startsWith('100') ? [[folder ? `${folder}/${each}` : each, item]] : []
      }),
    )
  }

  /** Its path, less the first `skipped` characters, and its item. */
  private recordAt(start: number, skipped = 0): [string, Item] {
    const { text } = this
    const tab = text.indexOf('\t', start)
    return [text.slice(tab + 1 + skipped, text.indexOf('\0', tab)), this.tidy(text.slice(start, tab))]
  }

  private folderAt(relative: string): Folder {
    let folder = this.folders.get(relative)
    if (!folder) {
      this.folders.set(relative, (folder = { runs: [], children: [] }))
      const [parent, name] = split(relative)
      this.folderAt(parent).children.push(name)
    }
    return folder
  }
}

interface Folder {
  /** Where its files' records lie in the text. */
  runs: [from: number, to: number][]
  children: string[]
  items?: Map<string, Item>
}

export function split(relative: string): [folder: string, name: string] {
  const slash = relative.lastIndexOf('/')
  return [relative.slice(0, Math.max(slash, 0)), relative.slice(slash + 1)]
}

export function listCommit(git: Git, commit: string): Listing {
  return new Listing(git.output(['ls-tree', '-r', '-z', '--full-tree', '--end-of-options', commit]).toString())
}

export interface Checkout {
  index: Listing
  /** The files that are neither in the index nor ignored. A repository inside this one ends with `/`. */
  untracked: string[]
  /** The part of the index that a sparse checkout leaves out. */
  skipped: [relative: string, item: Item][]
  hasConflicts: boolean
}

// First `? path` for each untracked file, and then `H 100644 5626abf… 0<tab>path` for each of the index.
const LIST_CHECKOUT = ['ls-files', '-z', '-t', '--stage', '--others', '--exclude-standard']

export const listCheckout = (git: Git): Checkout => checkoutIn(git.output(LIST_CHECKOUT).toString())

/** Git walks the whole working tree for this, which is time enough for other work. */
export async function listCheckoutAsync(git: Git): Promise<Checkout> {
  const result = await git.attemptAsync(LIST_CHECKOUT)
  if (result.status !== 0) throw git.failure(result)
  return checkoutIn(result.output.toString())
}

function checkoutIn(text: string): Checkout {
  const untracked: string[] = []
  let start = 0
  for (let end; text[start] === '?'; start = end + 1)
    untracked.push(text.slice(start + 2, (end = text.indexOf('\0', start))))
  const tracked = text.slice(start)
  const hasTag = (tag: string): boolean => tracked.startsWith(tag) || tracked.includes(`\0${tag}`)
  const skipped = hasTag('S') ? [...tracked.matchAll(/(?<=^|\0)S (\d+ \w+) \d\t([^\0]*)/g)] : []
  return {
    index: new Listing(tracked, (head) => head.slice(2, -2)),
    untracked,
    skipped: skipped.map(([, item = '', relative = '']) => [relative, item]),
    hasConflicts: hasTag('M'),
  }
}

/** The index as it would be committed: without the files of `git add --intent-to-add`, which it lists as empty. */
export function listStaged(git: Git): Listing {
  const emptyTree = git.output(['hash-object', '-t', 'tree', '--no-filters', '--stdin'], '').toString().trim()
  const options = ['--cached', '--raw', '-z', '--no-renames', '--ignore-submodules=none', '--ita-invisible-in-index']
  const added = git.output(['diff-index', ...options, emptyTree, '--']).toString()
  return new Listing(added.replace(/:\d+ (\d+) \w+ (\w+) A\0([^\0]*)/g, '$1 $2\t$3'))
}
