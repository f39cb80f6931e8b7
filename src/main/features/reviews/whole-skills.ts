// A skill that is renamed, moved or deleted goes whole. A file that it gained during the review would stay behind, unseen.
import path from 'node:path'
import { InputError, namesIn, type Write } from '../../../core'
import { freshFiles } from '../../platform/entries'
import { Refusal } from '../../platform/refusal'
import { skillsRemovedBy } from '../../writer/write-files'

/** Call it when the writes are planned. What it returns throws if a folder that they would empty has a new file. */
export function guardWholeSkills(writes: readonly Write[]): () => void {
  const written = new Set(writes.map((write) => write.path))
  const leftIn = (folder: string): string | undefined =>
    namesIn(freshFiles(), folder)
      .map((name) => path.join(folder, name))
      .find((at) => !written.has(at))
  const emptied = [...skillsRemovedBy(writes)].filter((folder) => {
    try {
      return leftIn(folder) === undefined
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      return false
    }
  })
  return () => {
    // Of a folder that is gone, the writer tells.
    const [added] = emptied.filter((folder) => freshFiles().isFolder(folder)).flatMap((folder) => leftIn(folder) ?? [])
    if (added) throw new Refusal(`${added} has been added since this change was planned. Close this, and ask again.`)
  }
}
