// Fixes that make the text arrive which an import, or a mention, was meant to bring.
import { selectAgents } from '../agents/select'
import { InputError } from '../base/input-error'
import { Failure } from '../disk/disk'
import type { Place } from '../disk/place'
import type { Audit } from '../findings/audit'
import { meantIn, pathsTo, standsAlone, whyNotInlined, type Meant } from '../findings/meant-imports'
import type { Finding } from '../findings/types'
import { escapedImport } from '../preview/escaped-import'
import type { SourceFile } from '../text/source-file'
import { movedText } from './references'

const MAX_INLINED = 100
const FRONT_MATTER = /^---[ \t]*\n(?:[\w-]+:[^]*?\n)?---[ \t]*(?:\n|$)/
const ENDS_PARAGRAPH = /^\s*(?:$|```|~~~|#)/

const linesIn = ({ text }: SourceFile): string[] => text.replace(/^\uFEFF/, '').split(/\r?\n/)

/** The file's new text, with plain line feeds. It is as before if an earlier fix has dealt with the import. */
export function withImportMended(place: Place, audit: Audit, finding: Finding, file: SourceFile): string {
  const { cause, path, text = '', other = '', agents } = finding
  const lines = linesIn(file)
  if (cause === 'pointer') return `${lines.join('\n').replace(/[^\n]$/, '$&\n')}\n${text}\n`

  const meant = meantIn(place, [path, ...pathsTo(audit, path)])
  const own = meant.get(file.realPath) ?? []
  const wanted = own.filter(({ target }) => target === other)
  if (cause === 'space') {
    for (const each of wanted) {
      const [escaped = each.text] = selectAgents(agents).flatMap((agent) => escapedImport(agent, each) ?? [])
      lines[each.line - 1] = lines[each.line - 1]?.replace(each.text, () => escaped) ?? ''
    }
    return lines.join('\n')
  }

  const refusal = whyNotInlined(audit, path, other)
  if (refusal) throw new InputError(refusal)
  const taken = new Set([file.realPath, ...own.map(({ target }) => target)])

  /** A file's text as it must read in `to`, with its own imports inlined as well. */
  function textFor(target: string, to: string): string {
    const inner = place.files.open(target)
    if (inner instanceof Failure) throw new InputError(`${audit.show(target)} cannot be read.`)
    const nested = (meant.get(target) ?? []).filter((each) => {
      const isNew = !taken.has(each.target) && taken.size < own.length + MAX_INLINED
      return isNew && standsAlone(inner, each) && !whyNotInlined(audit, path, each.target) && taken.add(each.target)
    })
    const whole = inlined(inner, nested, (each) => textFor(each.target, target))
    const body = movedText(whole.replace(FRONT_MATTER, ''), target, { place, to, own: [...taken] })
    return body.replace(/^\n+/, '').trimEnd()
  }
  return inlined(file, wanted, (each) => (each === wanted[0] ? textFor(other, file.realPath) : ''))
}

/** A text takes the place of an import that stands alone. One in a sentence stays as a name, and its text follows. */
function inlined(file: SourceFile, imports: readonly Meant[], textOf: (meant: Meant) => string): string {
  const lines = linesIn(file)
  const gapAt = (index: number): string => (lines[index]?.trim() ? '\n' : '')
  for (const meant of imports) {
    const [at, text] = [meant.line - 1, textOf(meant)]
    if (text !== '' && standsAlone(file, meant)) {
      lines[at] = `${at > 0 && !lines[at - 1]?.endsWith('\n') ? gapAt(at - 1) : ''}${text}${gapAt(at + 1)}`
      continue
    }
    lines[at] = lines[at]?.replace(meant.text, () => `\`${meant.text.slice(1)}\``) ?? ''
    if (text === '') continue
    let last = at
    while (!ENDS_PARAGRAPH.test(lines[last + 1] ?? '')) last++
    lines[last] = `${lines[last] ?? ''}\n\n${text}${gapAt(last + 1)}`
  }
  return lines.join('\n')
}
