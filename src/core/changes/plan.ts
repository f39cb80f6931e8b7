import { isSame, type Write } from '../disk/contents'
import { Files } from '../disk/files'
import { overlayDisk } from '../disk/overlay-disk'
import { withWrites, type Machine } from '../disk/place'

export interface Plan {
  writes: Write[]
  /** Things for the user to know before saying yes. */
  notes: string[]
}

export function filesAfter({ disk, path }: Files, writes: readonly Write[]): Files {
  return new Files(overlayDisk(disk, path, writes), path)
}

/** Plans each item on the disk as the earlier ones leave it. A file that several write is written once. */
export function inSequence<Item>(
  machine: Machine,
  items: readonly Item[],
  plan: (machine: Machine, item: Item) => Plan,
): Plan {
  const writes = new Map<string, Write>()
  const notes = new Set<string>()
  for (const item of items) {
    const step = plan(writes.size > 0 ? withWrites(machine, [...writes.values()]) : machine, item)
    for (const write of step.writes)
      writes.set(write.path, { ...(writes.get(write.path) ?? write), after: write.after })
    for (const note of step.notes) notes.add(note)
  }
  return { writes: [...writes.values()].filter(({ before, after }) => !isSame(before, after)), notes: [...notes] }
}
