// Loads files with their imports, each real file once.
import type { Run, SourceDetails } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { notRead } from '../../agent-kit/verdicts'
import { readCleaned, type Cleaned } from './clean'
import { whyOutOfScope, type Imports, type ImportScope } from './imports'
import { settingsOf } from './settings'

const MAX_HOPS = 4
const TOO_FAR = notRead(
  'imported too deeply',
  `Claude Code follows imports for ${MAX_HOPS} hops, and this is one more.`,
  'refused',
)

export type Kind = 'managed' | 'personal' | 'project' | 'local' | 'memory'

export interface Entry extends Cleaned {
  kind: Kind
  /** The path that the model is shown. */
  shown: string
}

export class Loader {
  /** The path by which each real file was first reached. */
  private readonly firstPaths = new Map<string, string>()

  constructor(
    readonly run: Run,
    private readonly imports: Imports,
    /** Personal files are not bound by it. */
    private readonly importScope: ImportScope,
  ) {}

  reachOf(kind: Kind): ImportScope {
    return kind === 'personal' ? 'anywhere' : this.importScope
  }

  /** The file and then its imports, depth first. Blank files give nothing. */
  load(at: string, kind: Kind, details: SourceDetails = {}): Entry[] {
    const entries: Entry[] = []
    this.visit(at, kind, details, 0, entries)
    return entries
  }

  /** Whether the real file has been met before. Another name for it is noted as a duplicate. */
  isRepeat(at: string, details: SourceDetails): boolean {
    const first = this.firstPaths.get(this.run.files.realPath(at) ?? at)
    if (first !== undefined && first !== at) this.run.duplicate(at, first, details)
    return first !== undefined
  }

  private visit(at: string, kind: Kind, details: SourceDetails, hops: number, entries: Entry[]): void {
    const { run } = this
    const real = run.files.realPath(at)
    if (real === undefined) return void run.read(at, details)
    if (this.isRepeat(at, details)) return
    const refusal = this.refusalOf(at, real, kind, hops)
    if (refusal) return run.skip(at, refusal, details)

    this.firstPaths.set(real, at)
    // A file that was refused on one route, or read as settings, belongs under the importer that does get it.
    const earlier = run.notes.get(at)
    if (!earlier?.file || earlier.role === 'settings') run.notes.delete(at)
    const cleaned = readCleaned(run, at, details)
    if (!cleaned || cleaned.state === 'blank') return
    entries.push({ ...cleaned, kind, shown: at })
    for (const next of this.imports.of(cleaned)) this.visit(next.path, kind, next.details, hops + 1, entries)
  }

  private refusalOf(at: string, real: string, kind: Kind, hops: number): Verdict | undefined {
    const settings = settingsOf(this.run)
    const byChoice = settings.allOff ?? (kind === 'managed' ? undefined : settings.exclusionOf(at))
    if (byChoice || hops === 0) return byChoice
    return hops > MAX_HOPS ? TOO_FAR : whyOutOfScope(this.run, real, this.reachOf(kind))
  }
}

/** Notes why those of these files that exist are not read. */
export function passOver(run: Run, paths: readonly string[], verdict: Verdict, details?: SourceDetails): void {
  for (const at of paths) if (run.files.isPresent(at)) run.skip(at, verdict, details)
}

export function inFolder(run: Run, folder: string, names: readonly string[]): string[] {
  return names.map((name) => run.path.join(folder, name))
}
