import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { ifSound } from './damage'
import type { GitFolder } from './folder'
import { NewPack, type PackFiles } from './new-pack'
import { fromLoose, idOf, toLoose, type GitObject } from './object'
import { Pack } from './pack'

const MAX_LOOSE_AT_ONCE = 16

/**
 * A repository's objects, loose and in packs. An object is always in its new place before it leaves the old one, so a
 * reader that misses it only has to look at the packs again.
 */
export class Objects {
  private known: Pack[] = []

  constructor(private readonly folder: GitFolder) {}

  /** As they are now. The list is the same array for as long as nothing has changed. */
  packs(): Pack[] {
    const stems = this.folder
      .namesIn('objects', 'pack')
      .filter((name) => name.endsWith('.idx'))
      .map((name) => this.folder.at('objects', 'pack', path.basename(name, '.idx')))
    const known = new Map(this.known.map((pack) => [pack.stem, pack]))
    if (stems.length !== known.size || !stems.every((stem) => known.has(stem)))
      this.known = stems.map((stem) => known.get(stem) ?? new Pack(stem))
    return this.known
  }

  /** In order, and read a folder at a time. */
  *looseIds(): Generator<string> {
    for (const first of this.folder.namesIn('objects').filter((name) => name.length === 2))
      for (const rest of this.folder.namesIn('objects', first)) yield first + rest
  }

  /** Each once, also if they are packed meanwhile. */
  *ids(): Generator<string> {
    const [given, listed] = [new Set<string>(), new Set<Pack>()]
    for (let ids: Iterable<string> = this.looseIds(); ;) {
      for (const id of ids) {
        if (!given.has(id)) yield id
        given.add(id)
      }
      const next = this.packs().find((pack) => !listed.has(pack))
      if (!next) return
      listed.add(next)
      ids = next.ids()
    }
  }

  looseFile(id: string): string {
    return [this.folder.path, 'objects', id.slice(0, 2), id.slice(2)].join(path.sep)
  }

  has(id: string): boolean {
    return (
      this.find((packs) => packs.some((pack) => pack.has(id)) || existsSync(this.looseFile(id)) || undefined) ?? false
    )
  }

  /** The first copy that is sound, if any is. */
  read(id: string): GitObject | undefined {
    const verified = (read: () => GitObject | undefined): GitObject | undefined => {
      const object = ifSound(read)
      return object && idOf(object) === id ? object : undefined
    }
    return this.find((packs) => {
      for (const pack of packs) {
        const object = verified(() => pack.read(id))
        if (object) return object
      }
      return verified(() => fromLoose(readFileSync(this.looseFile(id))))
    })
  }

  /** An object that is there already is written all the same, which heals a damaged copy. */
  async write(objects: ReadonlyMap<string, GitObject>): Promise<void> {
    if (objects.size <= MAX_LOOSE_AT_ONCE) {
      for (const [id, object] of objects) await this.folder.put(this.looseFile(id), await toLoose(object))
      return
    }
    await this.writePacks(objects)
    const looseFolders = new Set(this.folder.namesIn('objects'))
    const copies = [...objects.keys()].filter((id) => looseFolders.has(id.slice(0, 2)))
    await this.removeLoose(copies)
  }

  /** In as many packs as they need. Returns their stems. */
  async writePacks(objects: Iterable<readonly [string, GitObject]>): Promise<string[]> {
    const stems: string[] = []
    let pack = new NewPack()
    for (const [id, object] of objects) {
      await pack.add(id, object)
      if (!pack.isFull) continue
      stems.push(await this.addPack(await pack.finish()))
      pack = new NewPack()
    }
    if (pack.count > 0) stems.push(await this.addPack(await pack.finish()))
    return stems
  }

  /** A pack counts once its index is there. Returns its stem. */
  async addPack({ name, pack, index }: PackFiles): Promise<string> {
    const stem = this.folder.at('objects', 'pack', name)
    await this.folder.put(`${stem}.pack`, pack)
    await this.folder.put(`${stem}.idx`, index)
    this.known = this.known.filter((each) => each.stem !== stem)
    return stem
  }

  /** Removes the files among the packs that `isUnwanted` picks by stem, and what git has worked out from them. */
  async removePacks(isUnwanted: (stem: string) => boolean): Promise<void> {
    const files = this.folder
      .namesIn('objects', 'pack')
      .map((name) => this.folder.at('objects', 'pack', name))
      .filter((file) => isUnwanted(file.replace(/\.\w+$/, '')))
    const derived = [this.folder.at('objects', 'info'), this.folder.at('objects', 'pack', 'multi-pack-index')]
    await this.folder.remove([...derived, ...files.filter((file) => file.endsWith('.idx')), ...files])
  }

  removeLoose(ids: readonly string[]): Promise<void> {
    return this.folder.remove(ids.map((id) => this.looseFile(id)))
  }

  private find<Found>(look: (packs: readonly Pack[]) => Found | undefined): Found | undefined {
    for (;;) {
      const packs = this.known
      const found = look(packs)
      if (found !== undefined || this.packs() === packs) return found
    }
  }
}
