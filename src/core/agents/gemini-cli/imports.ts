import { ImportBudget } from '../../agent-kit/import-budget'
import type { Run, SourceDetails } from '../../agent-kit/run'
import { isOverlong } from '../../agent-kit/settings-list'
import { notRead } from '../../agent-kit/verdicts'
import { textOf } from '../../text/decode'
import { SourceFile } from '../../text/source-file'
import { SPACE } from '../../text/space'
import { join, wrap, type Edit, type Text } from '../../text/text'
import { openImport, type FailedImport } from './import-target'
import { mentionsIn, type Written } from './mentions'

const MAX_DEPTH = 5
const TOO_DEEP = notRead(
  'nested too deep',
  'Gemini CLI follows imports five levels down, and leaves this one as it is written.',
  'refused',
)

interface Import extends Written {
  at: string
  details: SourceDetails
}

/** Expands the imports of one preview. */
export class Importer {
  private readonly budget: ImportBudget

  constructor(
    private readonly run: Run,
    /** Files that load in their own right, and so are not shown as someone's import. */
    private readonly guidanceFiles: ReadonlySet<string>,
  ) {
    this.budget = new ImportBudget(run)
  }

  /** Each import goes where it is written, between two comments. `chain` holds the imports that lead to the file. */
  tree(file: SourceFile, boundary: string, chain: readonly string[] = []): Text {
    const edits: Edit[] = []
    for (const found of this.importsIn(file)) {
      const { from, to, target, at, details } = found
      const opened = openImport(this.run, target, at, boundary)
      const isFollowed = opened instanceof SourceFile && chain.length < MAX_DEPTH && !chain.includes(at)
      if (!this.budget.take(at, isFollowed ? opened.bytes.length : 0, details)) break
      const comment = (words: string): void =>
        void edits.push({ from, to, cause: 'import', insert: `<!-- ${words} -->` })

      if (chain.length === MAX_DEPTH) {
        if (this.isMeantAsFile(found)) this.run.skip(at, TOO_DEEP, details)
      } else if (!(opened instanceof SourceFile)) {
        const mention = details.mention && { ...details.mention, isReplaced: true }
        this.fail({ ...found, details: { ...details, mention } }, opened)
        comment(`Import failed: ${target} - ${opened.error}`)
      } else if (!isFollowed) {
        comment(`File already processed: ${target}`)
      } else {
        this.run.read(at, details)
        comment(`Imported from: ${target}`)
        const insert = wrap`\n${this.tree(opened, boundary, [...chain, at])}\n<!-- End of import from: ${target} -->`
        edits.push({ from: to, to, cause: 'import', insert })
      }
    }
    return edits.length > 0 ? textOf(file).edit(edits) : textOf(file)
  }

  /** The file and then its imports, each once: depth first, and last to first. */
  flat(top: SourceFile, boundary: string): Text {
    const blocks: Text[] = []
    const waiting: [Import, SourceFile | FailedImport][] = []
    const counted = new Set<string>()
    const add = (file: SourceFile, label: string): void => {
      blocks.push(wrap`--- File: ${label} ---\n${textOf(file).trim(SPACE.javascript)}\n--- End of File: ${label} ---`)
      for (const found of this.importsIn(file)) {
        const opened = openImport(this.run, found.target, found.at, boundary)
        const bytes = opened instanceof SourceFile && !counted.has(found.at) ? opened.bytes.length : 0
        counted.add(found.at)
        if (this.budget.take(found.at, bytes, found.details)) waiting.push([found, opened])
      }
    }

    const added = new Set<string>()
    add(top, this.run.path.dirname(top.path))
    for (let next; (next = waiting.pop());) {
      const [found, opened] = next
      if (!(opened instanceof SourceFile)) {
        if (this.isMeantAsFile(found)) this.fail(found, opened)
      } else if (!added.has(found.at)) {
        added.add(found.at)
        this.run.read(found.at, found.details)
        add(opened, found.at)
      }
    }
    return join(blocks, '\n\n')
  }

  private *importsIn(file: SourceFile): Iterable<Import> {
    const { run, budget } = this
    if (budget.isSpent) return
    for (const written of mentionsIn(file)) {
      const mention = { line: file.lineAt(written.from), text: `@${written.target}` }
      if (isOverlong(written.target)) {
        run.warn(
          `Foreword does not follow an import of over 1,024 characters or 64 parts, and ${run.show(file.path)} has one.`,
        )
        budget.take(file.path, 0, {})
      } else {
        const at = run.path.resolve(run.path.dirname(file.path), written.target)
        yield { ...written, at, details: this.guidanceFiles.has(at) ? {} : { importedBy: file.path, mention } }
      }
      if (budget.isSpent) return
    }
  }

  private fail({ at, details }: Import, { verdict }: FailedImport): void {
    if (!this.guidanceFiles.has(at)) this.run.skip(at, verdict, details)
  }

  private isMeantAsFile({ target, at }: Import): boolean {
    return /^[./]|\.\w+$/.test(target) || this.run.files.isPresent(at)
  }
}
