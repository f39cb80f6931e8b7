// An `@path` that names a file, and of which only the words arrive.
import { isKnown } from '../../agent-kit/agent'
import { groupBy } from '../../base/group-by'
import { identityOf, reaches } from '../../preview/arrival'
import { escapedImport } from '../../preview/escaped-import'
import type { Visit } from '../../projects/visit'
import type { SourceFile } from '../../text/source-file'
import { code } from '../../text/words'
import type { Audit, FileUse } from '../audit'
import { lineOf, meantInAudit, PROSE_FILE, standsAlone, type Meant } from '../meant-imports'
import { hasSubstance, isBlank, liesIn } from '../texts'
import type { Report } from '../types'

const MAX_IN_FILE = 100
/** With at most a label before them. */
const IMPORTS_ONLY = /^(?:[^@:]{1,40}:\**)?(?:\s*(?<!\S)@\S+)+\s*$/
const INDENTED_CODE = /^(?: {4}|\t)\s*@/

export function* unexpandedImports(audit: Audit): Iterable<Report | undefined> {
  for (const [importer, mentions] of meantInAudit(audit)) {
    const file = audit.open(importer)
    const readers = audit.readersOf(importer).filter(({ visit }) => isKnown(visit.agent, 'text'))
    if (!file || readers.length === 0) continue
    // One row, and one fix, for all uses of the same words.
    for (const uses of [...groupBy(mentions, ({ text }) => text).values()].slice(0, MAX_IN_FILE)) {
      const meant = uses.find((each) => standsAlone(file, each)) ?? uses[0]
      for (const reader of readers) if (isLost(audit, reader, file, meant)) yield* reportOn(reader, file, meant)
      yield
    }
  }
}

/** The words are sent, and the text that they name comes by no other way. */
function isLost(audit: Audit, { agent, visit, source }: FileUse, file: SourceFile, { target, line }: Meant): boolean {
  const named = audit.open(target)
  if (!named || isBlank(named) || (hasSubstance(named) && liesIn(named, file))) return false
  const isSent = source.sentRanges.some(([from, to]) => file.lineAt(from) <= line && line <= file.lineAt(to - 1))
  const getsIt =
    audit.readersOf(target).some((each) => each.agent === agent) ||
    visit.sources.some((each) => identityOf(each) === target && reaches(each))
  // A rule that waits for a file has sent nothing yet.
  return (isSent || source.sentRanges.length === 0) && !getsIt
}

function* reportOn({ agent, visit }: FileUse, file: SourceFile, meant: Meant): Iterable<Report> {
  const { importer, line, text, target } = meant
  const base = { id: 'broken-import', agent, path: importer, line, text, other: target, folder: visit.cwd } as const
  const hasImports = visit.agent.remedies?.importLine !== undefined
  const escaped = escapedImport(visit.agent, meant)
  const isCutAtSpace = hasImports && (escaped ? meant.hasBareSpace : text.includes(' '))
  if (isCutAtSpace) {
    yield {
      ...base,
      isOfLine: true,
      cause: escaped ? 'space' : 'bare-space',
      title: () => 'A space ends the path of an import',
      message: (who, s) => `${who} do${s && 'es'} not import ${code(text)}, because the path ends at the space.`,
      reason: escaped && `Write ${code(escaped)}.`,
      advice: escaped
        ? 'Put a backslash before each space. Quotes do not work.'
        : 'Take the space out of the file’s path, or put its text in the importing file.',
    }
    return
  }

  const written = lineOf(file, line).slice(0, 2000)
  const isAlone = standsAlone(file, meant) || IMPORTS_ONLY.test(written)
  if (INDENTED_CODE.test(written) || (!isAlone && !PROSE_FILE.test(target))) return
  if (hasImports && (!isAlone || isTried(visit, file, meant))) return
  yield {
    ...base,
    isOfLine: true,
    cause: 'unexpanded',
    // In a sentence it still tells the model where to look.
    severity: isAlone ? undefined : 'note',
    title: () => (isAlone ? 'An import is not expanded' : 'A file is named with @, and not imported'),
    message: (who, s) => `${who} do${s && 'es'} not expand ${code(text)}, so only those words arrive.`,
    reason: hasImports ? `${visit.agent.name} has imports, but does not take this for one.` : undefined,
    advice: 'Inline it: put the file’s text in place of the import.',
  }
}

/** Then another rule says what became of it, or Foreword stopped following imports. */
function isTried(visit: Visit, file: SourceFile, { line, text, target }: Meant): boolean {
  if (file.text.startsWith(`\uFEFF${text}`)) return true
  return visit.sources.some(
    (each) =>
      each.problem === 'too-many-imports' ||
      (each.mention && (identityOf(each) === target || (each.mention.line === line && each.mention.text === text))),
  )
}
