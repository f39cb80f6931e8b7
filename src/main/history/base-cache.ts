// The versions of skills that were installed, which a merge starts from. A lock file has only their hashes.
import { existsSync, readFileSync } from 'node:fs'
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { asHashed, type Bundle, type Evidence, type Upstream } from '../../core'
import { freshFiles, statOf } from '../platform/entries'

type Stored = [name: string, kind: 'link' | 'file' | 'program', text: string][]

/** Copies of installed versions, by hash. One that is damaged fails its hash, and is not used. */
export class BaseCache implements Evidence {
  private readonly folder: string

  constructor(dataFolder: string) {
    this.folder = path.join(dataFolder, 'cache', 'skills')
  }

  async keep({ files, contentHash, treeId, source }: Upstream): Promise<void> {
    const stored: Stored = [...files].map(([name, each]) =>
      each.kind === 'link'
        ? [name, 'link', each.target]
        : [name, each.isExecutable ? 'program' : 'file', Buffer.from(each.bytes).toString('base64')],
    )
    await mkdir(this.folder, { recursive: true, mode: 0o700 })
    // The first copy stays: a later one may differ in a run bit or a link that is not installed yet.
    if (!this.find(contentHash)) await writeFile(this.fileOf(contentHash), JSON.stringify(stored))
    // Git's id also covers what is no part of a skill, such as a submodule. Then it only names the other copy.
    if (source.kind === 'git' && treeId)
      await writeFile(this.fileOf(treeId), JSON.stringify(asHashed(files, treeId) ? stored : contentHash))
  }

  find(hash: string): Bundle | undefined {
    try {
      const stored = JSON.parse(readFileSync(this.fileOf(hash), 'utf8')) as Stored | string
      if (typeof stored !== 'string') return asHashed(bundleOf(stored), hash)
      return hash.length === 40 && /^[\da-f]{64}$/.test(stored) ? this.find(stored) : undefined
    } catch {
      return undefined
    }
  }

  writtenAt(at: string): number {
    return Number(statOf(freshFiles(), at)?.mtimeMs)
  }

  /** Deletes each copy that holds a forgotten text. A skill's source may be the user's own folder. */
  async forget(isForgotten: (text: string) => boolean): Promise<void> {
    for (const name of existsSync(this.folder) ? await readdir(this.folder) : []) {
      const bundle = this.find(path.basename(name, '.json'))
      const texts = [...(bundle?.values() ?? [])].flatMap((each) =>
        each.kind === 'file' ? Buffer.from(each.bytes).toString() : [],
      )
      if (!bundle || texts.some(isForgotten)) await rm(path.join(this.folder, name), { force: true })
    }
  }

  private fileOf(hash: string): string {
    return path.join(this.folder, `${hash}.json`)
  }
}

function bundleOf(stored: Stored): Bundle {
  const bundle: Bundle = new Map()
  for (const [name, kind, text] of stored) {
    if (kind === 'link') bundle.set(name, { kind, target: text })
    else bundle.set(name, { kind: 'file', bytes: Buffer.from(text, 'base64'), isExecutable: kind === 'program' })
  }
  return bundle
}
