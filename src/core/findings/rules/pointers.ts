// A file that tells the model to read the one beside it, where it could bring the text.
import { groupBy } from '../../base/group-by'
import { slashRelative } from '../../disk/paths'
import { identityOf } from '../../preview/arrival'
import type { SourceFile } from '../../text/source-file'
import type { Audit, FileUse } from '../audit'
import { meantInAudit } from '../meant-imports'
import { hasSubstance, isLocalName, liesIn, linesOf, linkTargetIn, MAX_SCANNED_LENGTH } from '../texts'
import type { Report } from '../types'

const MAX_POINTER_LINES = 4
const MAX_IN_FOLDER = 20
const COPY_SHARE = 0.7
const DIRECTS = /\b(read|see|follow|refer|consult|load|source of truth|(lives?|are|is) in)\b/i
const FORBIDS = /\b(not|never|don[’']t|ignore)\b/i

export function* prosePointers(audit: Audit): Iterable<Report | undefined> {
  if (audit.isPersonal) return
  const main = audit.guidance.filter(({ kind }) => kind === 'guidance')
  for (const [folder, group] of groupBy(main, (file) => file.folder)) {
    const files = [...new Set(group.slice(0, MAX_IN_FOLDER).map(identityOf))].flatMap((real) => audit.open(real) ?? [])
    for (const file of files)
      for (const named of files)
        if (named !== file && !isLocalName(named.path)) yield* pointing(audit, folder, file, named)
    yield
  }
}

function* pointing(audit: Audit, folder: string, file: SourceFile, named: SourceFile): Iterable<Report> {
  const { path, files } = audit.top
  const name = slashRelative(path, files.realPath(folder) ?? folder, named.path)
  if (!file.text.includes(name) || name === path.basename(file.path)) return
  const served = new Set(audit.readersOf(named.realPath).map(({ agent }) => agent))
  const lacking = audit.readersOf(file.realPath).filter(({ agent }) => !served.has(agent))
  if (lacking.length === 0 || linkTargetIn(file) || !hasSubstance(named) || liesIn(named, file, COPY_SHARE)) return
  // An import that fails has its own finding.
  if (
    meantInAudit(audit)
      .get(file.realPath)
      ?.some(({ target }) => target === named.realPath)
  )
    return

  // In a longer file, only the file that all agents share is surely meant for this one too.
  const isShort = linesOf(file).length <= MAX_POINTER_LINES
  if (!isShort && name !== 'AGENTS.md') return
  const naming = new RegExp(String.raw`(?<![\w/-])(?:\.\.?/)*${name.replace(/\W/g, '\\$&')}(?!\w)`)
  const index = file.text
    .slice(0, MAX_SCANNED_LENGTH)
    .split('\n')
    .findIndex((line) => naming.test(line) && !/^\W*# /.test(line) && isDirection(line, isShort))
  if (index >= 0) yield* lacking.map((reader) => reportOn(audit, reader, file, named, index + 1))
}

/** Only the sentence's own words count: “Do not edit AGENTS.md” sends nobody there. */
function isDirection(line: string, isShort: boolean): boolean {
  const start = line.slice(0, line.search(/\.md\b/) + 1).replace(/^.*[.;] /, '')
  return DIRECTS.test(line) ? !FORBIDS.test(start) : isShort && !FORBIDS.test(line) && /\]\(|^\W*[\w.]+\W*$/.test(line)
}

function reportOn(audit: Audit, { agent, visit }: FileUse, file: SourceFile, named: SourceFile, line: number): Report {
  const { path } = audit.top
  const relative = slashRelative(path, path.dirname(file.realPath), named.realPath)
  const importLine = visit.agent.remedies?.importLine?.(relative)
  return {
    id: 'broken-import',
    agent,
    path: file.realPath,
    line,
    isOfLine: true,
    text: importLine,
    other: named.realPath,
    folder: visit.cwd,
    cause: importLine ? 'pointer' : 'bare-pointer',
    title: () => 'A file mentions guidance, but does not import it',
    message: (who, s) =>
      `${audit.show(file.realPath)} only mentions ${audit.show(named.realPath)}, so ${who} get${s} none of its text unless the model opens it.`,
    reason: importLine && `Write \`${importLine}\` on a line of its own.`,
    advice: importLine ? 'Import the file.' : 'Put the text in this file, or make it a link to the other.',
  }
}
