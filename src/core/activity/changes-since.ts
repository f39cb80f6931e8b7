// What has changed on the disk since a run, among all that its preview rests on.
import type { SentPart } from '../agent-kit/transcripts'
import { Failure, type Stat } from '../disk/disk'
import { isInGit } from '../disk/links'
import { isWithin, slashRelative } from '../disk/paths'
import type { Expectation } from './expectation'

interface Stamped {
  path: string
  changedAt: number
}

const linesOf = (texts: readonly { text: string }[]): string[] =>
  texts.flatMap(({ text }) => text.split('\n').map((line) => line.trim())).filter(Boolean)

/** The times of one preview's files and folders, to set against each of its runs. */
export class Changes {
  private readonly files: Stamped[] = []
  private readonly folders: Stamped[] = []
  /** Folders in which a project's settings file was looked for and not found. */
  private readonly settingsFolders = new Set<string>()

  /** `parts` are the expectation's, masked as a run's are. */
  constructor(
    private readonly expectation: Expectation,
    private readonly parts: readonly SentPart[],
  ) {
    const { view, asked } = expectation
    const { path, machine, project } = view.place
    const personal = view.agent.personal(view.run).map((place) => view.place.files.realPathSoFar(place.path))
    const statOf = (at: string): Stat | undefined => {
      const stat = machine.disk.stat(at)
      return stat instanceof Failure || isInGit(at) ? undefined : stat
    }
    for (const [folder, names] of asked.names) {
      const isOwn = (at: string): boolean => path.dirname(at) === folder || isWithin(path, at, folder)
      if (isWithin(path, project, folder) || personal.some(isOwn))
        this.folders.push({ path: folder, changedAt: statOf(folder)?.changedAt ?? 0 })
      for (const at of [...names.keys()].map((name) => path.join(folder, name))) {
        const stat = statOf(at)
        if (stat && stat.kind !== 'folder') this.files.push({ path: at, changedAt: stat.changedAt ?? 0 })
        const isSettings = view.agent.names.settings?.includes(slashRelative(path, project, at))
        if (!stat && isSettings && folder !== project) this.settingsFolders.add(folder)
      }
    }
  }

  /** Files, settings among them, that were written or made after this time. */
  writtenAfter(time: number): string[] {
    return this.files.filter(({ changedAt }) => changedAt > time).map(({ path }) => path)
  }

  /** Those of them that could explain a difference, and the files that the run was sent and that are gone. */
  filesSince(time: number, sent: readonly SentPart[]): string[] {
    const { files } = this.expectation.view.place
    const isAsSent = (at: string): boolean =>
      sent.some(
        ({ path, text }) =>
          path !== undefined &&
          files.realPath(path) === at &&
          this.parts.some((part) => part.path === path && part.text === text),
      )
    // A label that the preview has too lies in a file's own text.
    const now = new Set(this.filesNamedIn(this.parts))
    const gone = this.filesNamedIn(sent).filter((at) => !now.has(at) && files.path.isAbsolute(at) && !files.exists(at))
    return [...this.writtenAfter(time).filter((at) => !isAsSent(at)), ...gone]
  }

  /**
   * A deleted file leaves only a new time on its folder, as does any other file that comes or goes. So a folder counts
   * only if the difference has the shape that a deletion there would give.
   */
  foldersSince(time: number, sent: readonly SentPart[]): string[] {
    const touched = this.folders.filter(({ changedAt }) => changedAt > time).map(({ path }) => path)
    const ofSettings = touched.filter((folder) => this.settingsFolders.has(folder))
    if (touched.length === 0 || this.filesNamedIn(sent).length > 0) return ofSettings

    const [then, now] = [new Set(linesOf(sent)), new Set(linesOf(this.parts))]
    if ([...then].every((line) => now.has(line))) return ofSettings
    const { place, guidance } = this.expectation.view
    const own = guidance.preamble.segments.flatMap((segment) => (segment.kind === 'verbatim' ? segment : []))
    const missed = own.filter((segment) => linesOf([segment]).some((line) => now.has(line) && !then.has(line)))
    if (missed.length === 0) return touched
    // A file that was hidden by another arrives once that is deleted.
    const unhidden = missed.filter((segment) => !linesOf([segment]).some((line) => then.has(line)))
    const homes = new Set(unhidden.map(({ file }) => place.path.dirname(place.canonical(file.path))))
    return touched.filter((folder) => homes.has(folder) || ofSettings.includes(folder))
  }

  private filesNamedIn(parts: readonly SentPart[]): string[] {
    const label = this.expectation.view.agent.transcripts?.fileLabel
    return parts.flatMap(
      ({ path, text }) => path ?? (label ? [...text.matchAll(label)].flatMap(([, at]) => at ?? []) : []),
    )
  }
}
