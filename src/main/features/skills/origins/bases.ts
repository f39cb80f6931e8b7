// The version of a skill that was installed, which a merge starts from. A lock file has only its hash.
import { readFileSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import path from 'node:path'
import { asHashed, InputError, type Bundle, type Upstream } from '../../../../core'
import type { History } from '../../../history/history'

const MAX_VERSIONS_OF_FILE = 50

type Stored = [name: string, kind: 'link' | 'file' | 'program', text: string][]

/** Copies of installed versions, by hash. One that is damaged fails its hash, and is not used. */
export class BaseCache {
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
    for (const hash of source.kind === 'git' && treeId ? [contentHash, treeId] : [contentHash])
      await writeFile(path.join(this.folder, `${hash}.json`), JSON.stringify(stored))
  }

  readonly find = (hash: string): Bundle | undefined => {
    const bundle: Bundle = new Map()
    try {
      const stored = JSON.parse(readFileSync(path.join(this.folder, `${hash}.json`), 'utf8')) as Stored
      for (const [name, kind, text] of stored) {
        if (kind === 'link') bundle.set(name, { kind, target: text })
        else bundle.set(name, { kind: 'file', bytes: Buffer.from(text, 'base64'), isExecutable: kind === 'program' })
      }
      return asHashed(bundle, hash)
    } catch {
      return undefined
    }
  }
}

/** Plays a folder's history forward, until its files have this hash. */
export async function baseInHistory(history: History, folder: string, hash: string): Promise<Bundle | undefined> {
  const { seen } = history.historyStore
  await seen.refresh()
  const versions = []
  for (const at of seen.under(folder)) {
    const { items } = await history.timeline(at, { limit: Infinity })
    versions.push(
      ...items
        .reverse()
        .slice(0, MAX_VERSIONS_OF_FILE)
        .map((version) => ({ ...version, at })),
    )
  }
  const bundle: Bundle = new Map()
  for (const { at, version } of versions.sort((a, b) => a.time.localeCompare(b.time))) {
    const name = path.relative(folder, at).replaceAll(path.sep, '/')
    const found = await history.read(at, version).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error
    })
    if (!found || found.contents.kind === 'absent') bundle.delete(name)
    else bundle.set(name, found.contents)
    const base = asHashed(bundle, hash)
    if (base) return base
  }
  return undefined
}
