// Imports that bring nothing.
import { isKnown } from '../../agent-kit/agent'
import type { Mention, Source } from '../../agent-kit/types'
import { isGitIgnored } from '../../disk/git-ignore'
import { isWithin, slashRelative } from '../../disk/paths'
import { arrives, identityOf } from '../../preview/arrival'
import { code } from '../../text/words'
import type { Audit, FileUse } from '../audit'
import { meantInAudit, PROSE_FILE, standsAlone } from '../meant-imports'
import type { Report } from '../types'

const MAX_IN_FILE = 500

const WORDS = {
  prose: ['Ordinary text is mistaken for an import', 'Put it in backticks.'],
  missing: ['An import names a file that does not exist', 'Correct the path, or take the import out.'],
  elsewhere: [
    'An import in a linked file leads elsewhere',
    'Copy the file to where the path leads, or inline its text. A second link is refused if it leaves the folder that the agent imports from.',
  ],
  refused: [
    'An import is refused',
    'Move or rename the file so that the agent takes it, or put its text in the importing file.',
  ],
  approval: [
    'An import waits for approval',
    'Say yes when the agent asks, or keep the file inside the folder where it starts.',
  ],
} as const

/** `@types/node` and `@jane`, but not `@docs/style.md`. */
const isProse = (mention: string): boolean => !/^@[.~/]|\.[a-z]{1,5}\b[^/]*$/i.test(mention.slice(0, 500))

function causeOf({ problem, fate, mention }: Source): keyof typeof WORDS | undefined {
  if (problem === 'needs-approval') return 'approval'
  if (fate === 'missing' || problem === 'folder') return isProse(mention?.text ?? '') ? 'prose' : 'missing'
  return problem === 'refused' || (fate === 'unreadable' && problem !== 'not-utf8') ? 'refused' : undefined
}

export function* brokenImports(audit: Audit): Iterable<Report> {
  const { files } = audit.top
  const seen = new Map<string, Set<string>>()
  for (const use of audit.allUses()) {
    const { agent, source } = use
    const { importedBy, mention } = source
    const cause = importedBy && mention && !arrives(source) && causeOf(source)
    if (!cause) continue
    const key = `${agent} ${importedBy}`
    const known = seen.get(key) ?? new Set()
    if (known.size >= MAX_IN_FILE) continue
    seen.set(key, known.add(source.path))

    const importer = files.realPath(importedBy) ?? importedBy
    const isAbsent = cause === 'missing' || cause === 'prose'
    const words = isAbsent ? absent(audit, use, importer, mention, cause) : declined(audit, use, mention, cause)
    if (!words) continue
    const [title, advice] = WORDS[words.cause]
    const spot = { path: importer, line: mention.line, isOfLine: true, text: mention.text, folder: use.visit.cwd }
    yield { id: 'broken-import', agent, ...spot, title: () => title, advice, ...words }
  }
}

type Words = Pick<Report, 'message' | 'reason' | 'severity' | 'other'> & { cause: keyof typeof WORDS }

const notImported =
  ({ text }: Mention, where = ''): Words['message'] =>
  (who, s) =>
    `${who} do${s && 'es'} not import ${code(text)}${where}.`

const isInProject = ({ isPersonal, top }: Audit, source: Source): boolean =>
  !isPersonal && isWithin(top.path, top.realCwd, identityOf(source))

function declined(audit: Audit, { visit, source }: FileUse, mention: Mention, cause: Words['cause']): Words {
  const isOnlyInSubfolder = cause === 'approval' && isInProject(audit, source) && visit.cwd !== audit.top.cwd
  const where = isOnlyInSubfolder ? ` when started in ${audit.show(visit.cwd)}` : ''
  const severity = isOnlyInSubfolder ? 'note' : undefined
  return { cause, severity, message: notImported(mention, where), reason: source.reason }
}

/** For an import that leads to no file. */
function absent(
  audit: Audit,
  { visit, source }: FileUse,
  importer: string,
  mention: Mention,
  cause: 'missing' | 'prose',
): Words | undefined {
  const { path, files, realCwd } = audit.top
  const { line, text } = mention
  const onLine = (meantInAudit(audit).get(importer) ?? []).filter((each) => each.line === line)
  // A path that is cut at a space has its own finding.
  if (onLine.some((each) => each.text.startsWith(`${text} `))) return undefined

  const isPackage = namesPackage(audit, importer, mention)
  if (isPackage && !mention.isReplaced) return undefined
  if (isPackage || cause === 'prose') {
    const nothing = files.isFolder(source.path) ? 'a folder brings nothing' : 'there is no such file'
    const outcome = mention.isReplaced ? 'an error arrives in place of those words' : nothing
    const message: Words['message'] = (who, s) => `${who} take${s} ${code(text)} for an import, and ${outcome}.`
    return { cause: 'prose', severity: isPackage ? 'note' : undefined, message }
  }

  const message = notImported(mention)
  const tried = `The path leads to ${audit.show(source.path)}`
  const other = onLine.find((each) => each.text === text)?.target
  if (other && source.importedBy && source.importedBy !== importer) {
    const start = source.path === path.join(source.importedBy, '..', text.slice(1)) ? 'link' : 'real file behind'
    const reason = `${tried}, not to ${audit.show(other)}, because it starts from the folder of the ${start} ${audit.show(source.importedBy)}.`
    return { cause: 'elsewhere', other, message, reason }
  }
  // An import of a file that git ignores leaves room for each person's own notes.
  if (isInProject(audit, source) && isGitIgnored(audit.top, source.path)) return undefined
  if (source.problem !== 'missing') return { cause, message, reason: `${tried}. ${source.reason}` }

  if (onLine.some((each) => text.startsWith(each.text) && /^[.,;:!?)\]}]+$/.test(text.slice(each.text.length))))
    return { cause, message, reason: `${tried}, punctuation and all. Put a space after the file’s name.` }

  if (text.includes('*')) return { cause, message, reason: 'An import takes no pattern. Give each file a line.' }

  const fromTop = path.join(realCwd, text.slice(1))
  const better = !audit.isPersonal && files.isFile(fromTop) && slashRelative(path, path.dirname(importer), fromTop)
  const written = better && visit.agent.remedies?.importLine?.(better)
  const hint = written && written !== text ? ` It starts from the importing file’s folder: write ${code(written)}.` : ''
  return { cause, message, reason: `${tried}, which does not exist.${hint}` }
}

/** `@scope/name`, where no folder has the scope's name. A file's path on a line of its own is an import all the same. */
function namesPackage(audit: Audit, importer: string, mention: Mention): boolean {
  const { path, files, realCwd } = audit.top
  const name = mention.text.replace(/[.,;:!?)\]}]{1,8}$/, '')
  const [, scope] = /^@([a-z\d][\w-]*)\/[\w*]/.exec(name) ?? []
  if (!scope || PROSE_FILE.test(name)) return false
  if ([path.dirname(importer), realCwd].some((folder) => files.isFolder(path.join(folder, scope)))) return false
  const file = audit.open(importer)
  return isProse(name) || !file || !standsAlone(file, mention)
}

/** An agent that keeps a byte-order mark does not see an import that comes straight after it. */
export function* importsBehindMarks(audit: Audit): Iterable<Report> {
  const { path, files } = audit.top
  for (const file of audit.arrivingFiles()) {
    const [, name] = /^\uFEFF@(\S{1,500})/.exec(file.text) ?? []
    if (!name) continue
    for (const { agent, visit, source } of audit.readersOf(file.realPath)) {
      const target = files.realPath(path.resolve(source.path, '..', name))
      const isMet = visit.sources.some((each) => identityOf(each) === target && (each.importedBy || arrives(each)))
      if (!target || !visit.agent.remedies?.importLine || isMet || !isKnown(visit.agent, 'decoding')) continue
      yield {
        id: 'broken-import',
        agent,
        path: file.realPath,
        isOfLine: true,
        text: `@${name}`,
        folder: visit.cwd,
        cause: 'mark',
        title: () => 'A byte-order mark hides an import',
        message: (who, s) =>
          `${who} do${s && 'es'} not import ${code(`@${name}`)}, because a byte-order mark comes before it.`,
        advice: 'Save the file without a byte-order mark.',
      }
    }
  }
}
