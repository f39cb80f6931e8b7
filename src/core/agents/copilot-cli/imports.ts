import type { ImportBudget } from '../../agent-kit/import-budget'
import type { Run, SourceDetails } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { failed, notRead, unreadable } from '../../agent-kit/verdicts'
import { Failure } from '../../disk/disk'
import { isOnNetwork, isWithin } from '../../disk/paths'
import { textOf, withoutBom } from '../../text/decode'
import type { SourceFile } from '../../text/source-file'
import { SPACE, trimmedRange } from '../../text/space'
import { concat, wrap, type Edit, type Text } from '../../text/text'
import { number } from '../../text/words'
import { withoutHidden } from './clean'
import { scanMentions } from './mentions'

const MAX_LEVELS = 8
const MAX_FILES = 64
const MAX_BYTES = 524_288
// Foreword's own limit: each part of a path costs a look at the disk.
const MAX_PATH_PARTS = 32

/** Tells a file from the likes of `@types/node` and `@jane.doe`, which are no news when they name nothing. */
const LOOKS_LIKE_FILE = /^\.\.?\/|\/[^/]*\.[a-z]+$|\.(md[cx]?|txt|json|ya?ml|toml)$/i

const refused = (label: string, reason: string): Verdict => notRead(label, reason, 'refused')
const NOT_RELATIVE = refused('not relative', 'Copilot CLI imports by relative paths only.')
const TOO_MANY_PARTS = unreadable(
  'path too long',
  `Foreword follows no import whose path has more than ${MAX_PATH_PARTS} parts.`,
  'too-deep',
)

export interface ImportScope {
  budget: ImportBudget
  /** The folder that the file's own imports start from. */
  base: string
  /** The real folder that no import may leave. */
  boundary: string
}

/** A main file's text as it is sent. Each one has limits, and a list of files already loaded, to itself. */
export function mainText(run: Run, file: SourceFile, scope: ImportScope): Text {
  if (run.path.basename(file.path).toLowerCase() === 'gemini.md') return withoutHidden(textOf(file))
  const expansion = new Expansion(run, file, scope)
  const text = expansion.expand(file, scope.base, 0)
  if (expansion.bytes > 0) run.limits.push({ path: file.path, used: expansion.bytes, max: MAX_BYTES, unit: 'bytes' })
  return withoutHidden(text)
}

class Expansion {
  bytes = 0
  private readonly loaded: Set<string>

  constructor(
    private readonly run: Run,
    private readonly main: SourceFile,
    private readonly scope: ImportScope,
  ) {
    this.loaded = new Set([main.realPath])
  }

  expand(file: SourceFile, base: string, level: number): Text {
    const text = withoutBom(textOf(file))
    const bomLength = file.text.length - text.value.length
    const edits: Edit[] = []
    scanMentions(text.value, ({ path, from, to }) => {
      if (this.scope.budget.isSpent) return 'stop'
      const mention = { line: file.lineAt(from + bomLength), text: `@${path}` }
      const insert = this.follow(path, base, level, { importedBy: file.path, mention })
      if (insert) edits.push({ from: to, to, cause: 'import', insert })
      return insert !== undefined
    })
    return text.edit(edits)
  }

  private follow(written: string, base: string, level: number, details: SourceDetails): Text | undefined {
    const { at, size, verdict } = this.locate(written, base, level)
    if (!this.scope.budget.take(at, this.loaded.has(at) ? 0 : (size ?? 0), details)) return undefined
    if (size !== undefined) return this.load(at, level, details)
    return verdict && this.leave(at, verdict, details)
  }

  /** A file to import has a size. One that is left alone has a verdict, unless it is a mere word. */
  private locate(written: string, base: string, level: number): { at: string; size?: number; verdict?: Verdict } {
    const { path, files } = this.run
    // Merely asking about a network path makes Windows connect to its host.
    if (isOnNetwork(written)) return { at: path.join(base, written) }
    const at = written.startsWith('~') ? this.run.inHome(written.slice(1)) : path.resolve(base, written)
    if (written.startsWith('~') || path.isAbsolute(written)) {
      return { at, verdict: LOOKS_LIKE_FILE.test(written) ? NOT_RELATIVE : undefined }
    }
    if (written.split(/[\\/]/).length > MAX_PATH_PARTS) return { at, verdict: TOO_MANY_PARTS }

    // Not normalised: a `..` applies after the links before it, and a file with `/` after it is not found.
    const spelled = base + path.sep + written.replace(/\/$/, '/.')
    const stat = files.stat(spelled)
    if (stat instanceof Failure || stat.kind !== 'file') {
      const failure = stat instanceof Failure ? stat : new Failure(stat.kind === 'folder' ? 'folder' : 'special')
      const isNews = LOOKS_LIKE_FILE.test(written) || files.isPresent(spelled)
      return { at: files.isFile(at) ? spelled : at, verdict: isNews ? failed(failure) : undefined }
    }
    const real = files.realPath(spelled) ?? at
    const verdict = this.refusal(real, stat.size, level)
    return verdict ? { at: real, verdict } : { at: real, size: stat.size }
  }

  private refusal(real: string, size: number, level: number): Verdict | undefined {
    const { run, scope } = this
    const past = (label: string, limit: string): Verdict =>
      refused(label, `Copilot CLI imports at most ${limit} for ${run.show(this.main.path)}.`)
    if (!isWithin(run.path, scope.boundary, real)) {
      return refused('outside its folder', `Copilot CLI imports nothing from outside ${run.show(scope.boundary)} here.`)
    }
    if (level >= MAX_LEVELS) return past(`past ${MAX_LEVELS} levels`, `${MAX_LEVELS} levels deep`)
    if (this.loaded.size > MAX_FILES) return past(`past ${MAX_FILES} files`, `${MAX_FILES} files`)
    const isTooLarge = !this.loaded.has(real) && this.bytes + size > MAX_BYTES
    return isTooLarge ? past('past 512 KiB', `${number(MAX_BYTES)} bytes`) : undefined
  }

  private load(real: string, level: number, details: SourceDetails): Text | undefined {
    const { run } = this
    const tag = `\n\n<imported_custom_instruction source="${real.replaceAll('&', '&amp;')}"`
    if (this.loaded.has(real)) return concat([`${tag} skipped="already-loaded" />`])

    const file = run.files.open(real)
    if (file instanceof Failure) return this.leave(real, failed(file), details)
    if (!file.isUtf8) {
      return this.leave(real, unreadable('not UTF-8', 'Copilot CLI imports only valid UTF-8.', 'not-utf8'), details)
    }
    if (!run.notes.has(real)) run.read(real, details)
    this.loaded.add(real)
    this.bytes += file.bytes.length

    const text = this.expand(file, run.path.dirname(real), level + 1)
    const [start, end] = trimmedRange(text.value, SPACE.unicode)
    return wrap`${tag}>\n${text.keep(0, start < end ? end : 0, 'space')}\n</imported_custom_instruction>`
  }

  /** The mention stays as it is written. A file that is a source already keeps its own account. */
  private leave(at: string, verdict: Verdict, details: SourceDetails): undefined {
    if (!this.run.notes.has(at)) this.run.skip(at, verdict, details)
  }
}
