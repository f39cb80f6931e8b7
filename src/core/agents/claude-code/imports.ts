// Which of a file's mentions Claude Code follows.
import { ImportBudget } from '../../agent-kit/import-budget'
import type { Run, SourceDetails } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { failed, notRead } from '../../agent-kit/verdicts'
import { Failure } from '../../disk/disk'
import { expandHome, isWithin } from '../../disk/paths'
import { code } from '../../text/words'
import type { Cleaned } from './clean'
import { frontMatterOf } from './front-matter'
import { fileTypeOf, looksLikePath } from './mentions'
import { settingsOf } from './settings'

// A repeat expands nothing, so the budget pays for one only when there is a flood of them.
const FREE_REPEATS = 50_000

/** Whether files outside the working folder may be taken. */
export type ImportScope = 'anywhere' | 'if-approved' | 'inside'

export interface Import {
  path: string
  details: SourceDetails
}

/** The imports of one preview. */
export class Imports {
  private readonly budget: ImportBudget
  private readonly met = new Set<string>()
  private repeats = 0

  constructor(private readonly run: Run) {
    this.budget = new ImportBudget(run)
  }

  /** The files that a file's mentions name. Those of a type that is not imported are noted on the way. */
  *of({ file, mentions }: Cleaned): Iterable<Import> {
    const { run } = this
    const { path, files } = run
    for (const { target, written, offset, isRaw } of mentions) {
      if (this.budget.isSpent) return
      const at = path.resolve(path.dirname(file.realPath), expandHome(path, run.home, target))
      const mention = { line: file.lineAt(frontMatterOf(file).bodyStart + offset), text: written }
      const details = { importedBy: file.path, mention }
      if (this.isOnOtherMachine(at, file.realPath)) {
        run.warn(`${run.show(file.path)} imports a network path. Foreword does not follow those, but Claude Code may.`)
        this.pay(file.path, 0, {})
        continue
      }

      const stat = files.stat(at)
      const isTaken = fileTypeOf(path.extname(at)) === 'taken'
      const isFile = !(stat instanceof Failure) && stat.kind === 'file'
      if (!this.pay(at, isFile && isTaken ? stat.size : 0, details)) return
      if (isFile && isTaken) yield { path: at, details }
      else if (isFile) this.noteWrongType(at, details)
      else if (!isRaw && (files.isPresent(at) || looksLikePath(target))) {
        const failure = files.open(at)
        if (failure instanceof Failure) run.skip(at, failed(failure), details)
      }
    }
  }

  private pay(at: string, bytes: number, details: SourceDetails): boolean {
    if (this.met.has(at)) return ++this.repeats <= FREE_REPEATS || this.budget.take(at, 0, details)
    this.met.add(at)
    return this.budget.take(at, bytes, details)
  }

  /** On Windows, even a look at `//host/share` makes a connection. */
  private isOnOtherMachine(at: string, importer: string): boolean {
    const { root } = this.run.path.parse(at)
    return root.startsWith('\\\\') && !isWithin(this.run.path, root, importer)
  }

  private noteWrongType(at: string, details: SourceDetails): void {
    const { run } = this
    const extension = run.path.extname(at)
    const isKnown = fileTypeOf(extension) === 'refused'
    const reason = isKnown
      ? `Claude Code does not import ${code(extension)} files.`
      : `Claude Code imports only some types of file, and ${code(extension)} is not known to be one.`
    if (!isKnown) run.warn(`It is not known whether Claude Code imports ${run.show(at)}. This preview leaves it out.`)
    run.skip(at, notRead('file type not imported', reason, 'refused'), details)
  }
}

/** Why an import or a linked rule is dropped for where it really lies, if it is. */
export function whyOutOfScope(run: Run, realPath: string, importScope: ImportScope): Verdict | undefined {
  if (importScope === 'anywhere' || isWithin(run.path, run.realCwd, realPath)) return undefined
  const outside = 'The file is outside the working folder'
  if (importScope === 'inside') {
    return notRead('outside the folder', `${outside}, and Claude Code never attaches such a file on read.`, 'refused')
  }
  const settings = settingsOf(run)
  if (settings.approvesOutside()) return undefined
  run.warn(
    'Imports from outside the working folder have no saved approval, so this preview leaves them out. An interactive session asks once.',
  )
  const { state, main } = settings.places
  const reason = `${outside}, and ${run.show(state)} does not set \`hasClaudeMdExternalIncludesApproved\` for ${run.show(main)}.`
  return notRead('needs approval', reason, 'needs-approval')
}
