import path from 'node:path'
import { z } from 'zod'
import { spelledPath } from '../../core'
import { freshFiles } from './entries'
import { JsonStore } from './json-store'

const schema = z.looseObject({ targets: z.array(z.string()).default([]) })

/** The real paths outside their projects that the user has allowed Foreword to write and to keep a history of. */
export class ConfirmedStore {
  private readonly store: JsonStore<z.infer<typeof schema>>

  constructor(dataFolder: string, tell: (text: string) => void) {
    this.store = new JsonStore(path.join(dataFolder, 'confirmed.json'), 1, schema, tell)
  }

  async read(): Promise<Set<string>> {
    const files = freshFiles()
    return new Set((await this.store.read()).targets.map((target) => spelledPath(files, target)))
  }

  async add(targets: readonly string[]): Promise<void> {
    if (targets.length === 0) return
    await this.store.update((stored) => ({ ...stored, targets: [...new Set([...stored.targets, ...targets])] }))
  }
}
