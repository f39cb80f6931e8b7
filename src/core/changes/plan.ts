import { changesNothing, type Write } from '../disk/contents'
import { Files } from '../disk/files'
import { OverlayDisk } from '../disk/overlay-disk'
import { pathOf, type Machine } from '../disk/place'

export interface Plan {
  writes: Write[]
  /** Things for the user to know before saying yes. */
  notes: string[]
  /** What was asked for and will not be done, each with why. */
  skipped?: string[]
}

export interface NamedPlan extends Plan {
  /** Imperative, with backticks round paths. */
  summary: string
}

/** A plan to do nothing, and why. */
export function skipping(...why: string[]): Plan {
  return { writes: [], notes: [], skipped: why }
}

/** The same writes, made on behalf of a project. With none, they are the user's own. */
export function forProject(project: string | undefined, writes: readonly Write[]): Write[] {
  return writes.map((write) => (project === undefined ? write : { ...write, project }))
}

export function filesAfter({ disk, path }: Files, writes: readonly Write[]): Files {
  return new Files(new OverlayDisk(disk, path, writes), path)
}

/** Plans put one after another into one. A file that several write is written once. */
export class PlanBuilder {
  /** As the plans so far leave it. */
  readonly machine: Machine
  private readonly overlay: OverlayDisk
  private readonly writes = new Map<string, Write>()
  private readonly notes = new Set<string>()
  private readonly skipped = new Set<string>()

  constructor(before: Machine) {
    this.overlay = new OverlayDisk(before.disk, pathOf(before))
    this.machine = { ...before, disk: this.overlay }
  }

  get plan(): Plan {
    const writes = [...this.writes.values()].filter((write) => !changesNothing(write))
    return { writes, notes: [...this.notes], skipped: [...this.skipped] }
  }

  add({ writes, notes, skipped = [] }: Plan): void {
    for (const write of writes)
      this.writes.set(write.path, { ...(this.writes.get(write.path) ?? write), after: write.after })
    for (const note of notes) this.notes.add(note)
    for (const sentence of skipped) this.skipped.add(sentence)
    this.overlay.add(writes)
  }
}

/** Plans each item on the disk as the earlier ones leave it. */
export function inSequence<Item>(
  machine: Machine,
  items: readonly Item[],
  plan: (machine: Machine, item: Item) => Plan,
): Plan {
  const builder = new PlanBuilder(machine)
  for (const item of items) builder.add(plan(builder.machine, item))
  return builder.plan
}
