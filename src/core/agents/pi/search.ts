import type { Run } from '../../agent-kit/run'
import { walkFolder } from '../../agent-kit/walk-folder'
import { Failure } from '../../disk/disk'
import { chain, slashRelative } from '../../disk/paths'
import { IgnoreRules, MAX_IGNORE_FILE_LENGTH } from '../../formats/ignore-rules'
import { byteOrder } from '../../text/order'

/** Strongest first. */
const IGNORE_FILES = ['.fdignore', '.ignore', '.gitignore']

export interface Found {
  path: string
  /** Why pi passes over it. */
  skipped?: string
}

/** Where Markdown files other than `SKILL.md` count: in the top folder only, or only below it. */
export type Loose = 'top' | 'below'

/** The skill files in a folder, depth first. */
export function searchFolder(run: Run, top: string, loose: Loose): Found[] {
  const { path, files } = run
  if (!files.isFolder(top)) return []
  const whyIgnored = ignoring(run, top)
  const found: Found[] = []

  function noteUnreached(folder: string, skipped: string): void {
    const at = path.join(folder, 'SKILL.md')
    if (files.isFile(at)) found.push({ path: at, skipped })
  }

  /** Takes the folder's `SKILL.md`, and says whether that ends the search there. */
  function takeSkill(folder: string): boolean {
    const at = path.join(folder, 'SKILL.md')
    const entries = files.isFile(at) ? run.entries(folder) : []
    if (!entries.some(({ name }) => name === 'SKILL.md') || whyIgnored(at, 'file')) return false
    found.push({ path: at })
    const skipped = `pi does not search below a folder that has a skill of its own, and ${run.show(at)} is one.`
    for (const { name, kind } of entries) if (kind !== 'file') noteUnreached(path.join(folder, name), skipped)
    return true
  }

  function whySkipped(at: string, kind: 'file' | 'folder'): string | undefined {
    const name = path.basename(at)
    if (name.startsWith('.')) return 'pi skips files and folders whose names start with a dot.'
    return name === 'node_modules' ? 'pi skips `node_modules`.' : whyIgnored(at, kind)
  }

  function enters({ path: folder }: { path: string }): boolean {
    const skipped = whySkipped(folder, 'folder')
    if (skipped) noteUnreached(folder, skipped)
    return !skipped && !takeSkill(folder)
  }

  for (const { path: at, names } of takeSkill(top) ? [] : walkFolder(run, top, { enters })) {
    if (!at.endsWith('.md')) continue
    const isInPlace = (names.length === 1) === (loose === 'top')
    const misplaced = `Here pi takes a file not named \`SKILL.md\` only ${loose === 'top' ? 'in' : 'below'} ${run.show(top)}.`
    const skipped = whySkipped(at, 'file') ?? (isInPlace ? undefined : misplaced)
    // Notes kept among skills are not worth a mention.
    const mayBeNotes = skipped ? names.at(-1) !== 'SKILL.md' : names.at(-1) === 'README.md'
    if (!mayBeNotes || /^\uFEFF?---/.test(files.text(at) ?? '')) found.push({ path: at, skipped })
  }
  const key = (file: Found): string => file.path.replaceAll(path.sep, '\0')
  return found.sort((a, b) => byteOrder(key(a), key(b)))
}

/** Says which ignore file hides a path. The deepest file decides, and unlike in git, letter case does not count. */
function ignoring(run: Run, top: string): (at: string, kind: 'file' | 'folder') => string | undefined {
  const { path } = run
  const byFolder = new Map<string, { file: string; rules: IgnoreRules }[]>()

  function rulesIn(folder: string): { file: string; rules: IgnoreRules }[] {
    return IGNORE_FILES.flatMap((name) => {
      const file = run.files.open(path.join(folder, name))
      if (file instanceof Failure && file.code !== 'too-large') return []
      if (file instanceof Failure || file.text.length > MAX_IGNORE_FILE_LENGTH) {
        const shown = run.show(path.join(folder, name))
        run.warn(`${shown} is too long for Foreword to apply. pi may offer fewer skills than shown.`)
        return []
      }
      const patterns = file.text.split(/\r?\n/).map((line) => rewritten(line.toLowerCase(), folder === top))
      return { file: file.path, rules: new IgnoreRules(patterns.join('\n')) }
    })
  }

  return (at, kind) => {
    for (const folder of chain(path, top, path.dirname(at)).reverse()) {
      if (!byFolder.has(folder)) byFolder.set(folder, rulesIn(folder))
      for (const { file, rules } of byFolder.get(folder) ?? []) {
        const match = rules.match(slashRelative(path, folder, at).toLowerCase(), kind)
        if (match) return match.isIgnored ? `A rule in ${run.show(file)} hides it from pi.` : undefined
      }
    }
    return undefined
  }
}

/** pi swaps a leading `/` for the folder's own path. That anchors every pattern of a subfolder, and frees the top's. */
function rewritten(line: string, isTop: boolean): string {
  if (line.trim() === '' || line.trim().startsWith('#')) return ''
  return line.replace(/^(!?)\/?/, isTop ? '$1' : '$1/')
}
