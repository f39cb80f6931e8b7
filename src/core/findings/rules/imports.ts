// Imports that bring nothing.
import type { Source } from '../../agent-kit/types'
import { isGitIgnored } from '../../disk/git-ignore'
import { isWithin } from '../../disk/paths'
import { arrives, identityOf } from '../../preview/arrival'
import { code } from '../../text/words'
import type { Audit } from '../audit'
import type { Report } from '../types'

const MAX_IN_FILE = 500

const WORDS = {
  prose: ['Prose is taken for an import', 'Put it in backticks.'],
  missing: ['An import names no file', 'Correct the path, or take the import out.'],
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
  const { path, files, cwd, realCwd } = audit.top
  const seen = new Map<string, Set<string>>()
  for (const { agent, visit, source } of audit.allUses()) {
    const { importedBy, mention, reason } = source
    const cause = importedBy && mention && !arrives(source) && causeOf(source)
    if (!cause) continue
    const key = `${agent} ${importedBy}`
    const known = seen.get(key) ?? new Set()
    if (known.size >= MAX_IN_FILE) continue
    seen.set(key, known.add(source.path))

    const isInside = !audit.isPersonal && isWithin(path, realCwd, identityOf(source))
    // An import of a file that git ignores leaves room for each person's own notes.
    if (cause === 'missing' && isInside && isGitIgnored(audit.top, source.path)) continue
    const isOnlyInSubfolder = cause === 'approval' && isInside && visit.cwd !== cwd
    const where = isOnlyInSubfolder ? ` when started in ${audit.show(visit.cwd)}` : ''
    const [title, advice] = WORDS[cause]
    yield {
      id: 'broken-import',
      agent,
      path: files.realPath(importedBy) ?? importedBy,
      line: mention.line,
      isOfLine: true,
      text: mention.text,
      folder: visit.cwd,
      severity: isOnlyInSubfolder ? 'note' : undefined,
      cause,
      title: () => title,
      message: (who, s) =>
        cause === 'prose'
          ? `${who} take${s} ${code(mention.text)} for an import, and there is no such file.`
          : `${who} do${s && 'es'} not import ${code(mention.text)}${where}.`,
      reason: cause === 'prose' ? undefined : reason,
      advice,
    }
  }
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
      if (!target || !visit.agent.remedies?.importLine || isMet) continue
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
