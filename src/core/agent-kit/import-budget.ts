import type { Run, SourceDetails } from './run'
import { unreadable } from './verdicts'

const MAX_EXPANSIONS = 10_000
const MAX_IMPORTED_BYTES = 16 * 1024 * 1024

const OVER_BUDGET = unreadable(
  'too many imports',
  'Foreword follows at most 10,000 imports, and 16 MiB of imported text, for one preview.',
  'too-many-imports',
)

/** Foreword's own limit on the imports of one preview, whatever the agent allows. */
export class ImportBudget {
  private expansions = 0
  private bytes = 0

  constructor(private readonly run: Run) {}

  /** Once this is true, stop looking for imports. */
  get isSpent(): boolean {
    return this.expansions > MAX_EXPANSIONS || this.bytes > MAX_IMPORTED_BYTES
  }

  /** Counts one mention, found or not. False means that it is past the limit, which the preview then names. */
  take(at: string, bytes: number, details: SourceDetails): boolean {
    if (this.isSpent) return false
    this.expansions++
    this.bytes += bytes
    if (this.isSpent) this.run.skip(at, OVER_BUDGET, details)
    return !this.isSpent
  }
}
