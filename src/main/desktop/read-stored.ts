import { readFile } from 'node:fs/promises'
import path from 'node:path'
import { dataFolder } from '../platform/data-folder'

/**
 * One of the two files that a start reads before it opens the window. Not through `JsonStore`, whose schemas take a
 * twentieth of a start to load. A file that is damaged, or from a newer version, counts as empty.
 */
export async function readStored(name: string): Promise<Record<string, unknown>> {
  try {
    const text = new TextDecoder().decode(await readFile(path.join(dataFolder(), name)))
    const stored = JSON.parse(text) as Record<string, unknown>
    return stored.format === 1 ? stored : {}
  } catch {
    return {}
  }
}
