import { randomUUID } from 'node:crypto'
import { existsSync, readdirSync, rmSync } from 'node:fs'
import fs from 'node:fs/promises'
import path from 'node:path'
import { requireLocks } from '../../platform/lock'
import { retryWhileHeld } from '../../platform/while-held'
import { writeWhole } from '../../platform/write-whole'
import { breathe } from '../breathe'
import { ifSound } from './damage'

/** The files of a repository. Each is written anew and renamed into place, so that no kill leaves half of one. */
export class GitFolder {
  constructor(readonly path: string) {}

  at(...names: string[]): string {
    return path.join(this.path, ...names)
  }

  namesIn(...names: string[]): string[] {
    return ifSound(() => readdirSync(this.at(...names))) ?? []
  }

  async put(at: string, data: string | Uint8Array, mode?: number): Promise<void> {
    if (!existsSync(path.dirname(at))) await fs.mkdir(path.dirname(at), { recursive: true })
    await writeWhole(at, data, { temporary: this.at('tmp', randomUUID()), mode })
  }

  /** In order. Those that are not there are passed over. */
  async remove(files: Iterable<string>): Promise<void> {
    for (const file of files) {
      await breathe()
      if (!existsSync(file)) continue
      await retryWhileHeld(() => {
        requireLocks()
        rmSync(file, { recursive: true, force: true })
      })
    }
  }

  /** Of what a dead or suspended writer was about to rename into place. */
  async clearTemporaries(): Promise<void> {
    await fs.mkdir(this.at('tmp'), { recursive: true })
    await this.remove(this.namesIn('tmp').map((name) => this.at('tmp', name)))
  }
}
