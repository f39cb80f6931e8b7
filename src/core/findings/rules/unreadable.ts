// Files that cannot be opened. No other rule can look into them, so silence would pass for soundness.
import { failed } from '../../agent-kit/verdicts'
import { Failure, type FailureCode } from '../../disk/disk'
import type { Audit } from '../audit'
import type { Report } from '../types'
import { agentsUsing } from './links'

const LOCKED = ['A file cannot be read', 'Give yourself permission to read it, or check its disk.'] as const
const UNCHECKED = ['A file was not checked', 'Replace it with a regular file of normal size.'] as const

/** The others are a file that is not there, or a broken link. */
const WORDS: Partial<Record<FailureCode, typeof LOCKED | typeof UNCHECKED>> = {
  denied: LOCKED,
  failed: LOCKED,
  special: UNCHECKED,
  'too-large': UNCHECKED,
}

export function* unreadableFiles(audit: Audit): Iterable<Report | undefined> {
  const { files } = audit.top
  const { settings } = audit.index
  const indexed = audit.index.files.filter(({ isAside, kind }) => !isAside && kind !== 'import')
  // An import that fails is reported where it is written.
  const met = [...audit.uses].filter(([, uses]) =>
    uses.some(({ source }) => source.fate === 'unreadable' && !source.importedBy),
  )
  const seen = new Set<string>()
  for (const path of [...indexed.map((file) => file.path), ...settings, ...met.map(([real]) => real)]) {
    const failure = files.open(path)
    const words = failure instanceof Failure && WORDS[failure.code]
    if (!words) continue
    const real = files.realPath(path) ?? path
    const isLocked = words === LOCKED
    for (const agent of agentsMeeting(audit, path)) {
      if (seen.has(`${agent} ${real}`)) continue
      seen.add(`${agent} ${real}`)
      yield {
        id: 'unreadable',
        agent,
        path: real,
        severity: isLocked ? undefined : 'warning',
        cause: isLocked ? '' : 'unchecked',
        isInSettings: settings.includes(path) || undefined,
        title: () => words[0],
        message: (who, s) =>
          isLocked
            ? `${who} cannot read ${audit.show(real)}.`
            : `What ${who} get${s} from ${audit.show(real)} is not known.`,
        reason: failed(failure).reason,
        advice: words[1],
      }
    }
    yield
  }
  yield* unsearched(audit)
}

/** Only a note, because such a folder is most often a database's or a container's. */
function unsearched({ index: { path, problem }, visitors }: Audit): Report[] {
  if (!problem) return []
  return visitors.map(({ agent }) => ({
    id: 'unreadable',
    agent: agent.id,
    path,
    severity: 'note',
    cause: 'folders',
    isInSettings: true,
    title: () => 'Some folders were not checked',
    message: () => problem,
    advice: 'If they hold guidance, make them readable. If not, exclude them.',
  }))
}

function agentsMeeting(audit: Audit, at: string): string[] {
  const agents = new Set(agentsUsing(audit, at))
  for (const view of audit.viewsAt([at], ({ id }) => !agents.has(id))) {
    const met = [...view.skills().found, ...view.extras().extras, ...view.sources().filter(({ problem }) => problem)]
    if (met.some(({ path }) => path === at)) agents.add(view.agent.id)
  }
  return [...agents]
}
