// Links, imports and encodings that do not work.
import type { Agent } from '../../agents/agent'
import { Failure } from '../../disk/disk'
import { isWithin } from '../../disk/paths'
import type { Source } from '../../preview/types'
import { arrives, identityOf } from '../../projects/coverage'
import { code } from '../../text/words'
import type { Audit } from '../audit'
import { isMisencoded, linkTargetIn } from '../texts'
import type { Report } from '../types'

export function* brokenLinks(audit: Audit): Iterable<Report> {
  const { files, path } = audit.top
  const own = audit.index.files.filter(({ isAside, kind }) => !isAside && kind !== 'import').map((file) => file.path)
  // Any agent's folder of skills or rules may be a link too.
  const folders = audit.coverages.flatMap(({ agent }) =>
    (audit.isPersonal ? [] : audit.index.folders).flatMap((folder) =>
      foldersOf(agent).map((name) => path.join(folder, name)),
    ),
  )
  for (const at of new Set([...own, ...audit.index.brokenLinks, ...folders])) {
    const [stat, link] = [files.stat(at), files.ownStat(at)]
    if (link instanceof Failure) continue
    const isDangling = stat instanceof Failure && (stat.code === 'dangling' || stat.code === 'link-loop')
    const file = link.kind === 'file' && link.size < 260 ? audit.open(at) : undefined
    const asFolder =
      file && folders.includes(at) && files.isFolder(path.resolve(at, '..', file.text.trim()))
        ? file.text.trim()
        : undefined
    const target = isDangling ? link.target : file && (linkTargetIn(file) ?? asFolder)
    if (!target) continue
    for (const agent of lookers(audit, at)) {
      yield {
        id: 'broken-link',
        agent,
        path: at,
        text: target,
        cause: isDangling ? 'dangling' : 'as-text',
        title: () => (isDangling ? 'A link leads nowhere' : 'A link was checked out as text'),
        message: (who, s) =>
          isDangling
            ? `${audit.show(at)} is a link to ${code(target)}, which leads nowhere, so ${who} get${s} nothing from it.`
            : `${audit.show(at)} holds only the name ${code(target)}, as when git checks out a link on Windows. ${who} do${s && 'es'} not get that file by it.`,
        advice: isDangling
          ? 'Aim the link at a file that exists, or delete it.'
          : 'Put an import in its place, or turn on `core.symlinks` and check it out again.',
      }
    }
  }
}

const foldersOf = ({ names }: Agent): string[] => [
  ...names.skills,
  ...(names.commands ?? []),
  ...(names.rules ?? []).map(({ folder }) => folder),
]

/** The agents that would use what is at this path. */
function lookers(audit: Audit, at: string): string[] {
  const { path } = audit.top
  const slashed = `${at.replaceAll(path.sep, '/')}/`
  const met = audit
    .allSightings()
    .filter(
      ({ source }) =>
        source.path === at &&
        source.fate !== 'listed' &&
        source.fate !== 'not-read' &&
        (source.fate !== 'hidden' || !audit.top.files.exists(at)),
    )
  const searchers = audit.coverages.filter((coverage) => {
    const { agent, run } = coverage.startedIn(audit.top.cwd)
    if (audit.isPersonal) return agent.personal(run).some((own) => isWithin(path, own.path, at))
    return (
      foldersOf(agent).some((name) => slashed.includes(`/${name}/`) || name.startsWith(`${path.basename(at)}/`)) ||
      (agent.names.files.includes(path.basename(at)) && !audit.top.files.exists(at))
    )
  })
  return [...new Set([...met.map(({ agent }) => agent), ...searchers.map(({ agent }) => agent.id)])]
}

export function* brokenImports(audit: Audit): Iterable<Report> {
  const { path, realCwd } = audit.top
  for (const { agent, look, source } of audit.allSightings()) {
    const { importedBy, mention, problem, fate, reason } = source
    const isBroken =
      problem === 'refused' ||
      problem === 'needs-approval' ||
      fate === 'missing' ||
      (fate === 'unreadable' && problem !== 'not-utf8')
    if (!importedBy || !mention || !isBroken || arrives(source)) continue
    const isOnlyInSubfolder =
      problem === 'needs-approval' &&
      !audit.isPersonal &&
      look.place.cwd !== audit.top.cwd &&
      isWithin(path, realCwd, identityOf(source))
    const cause =
      problem === 'needs-approval'
        ? 'approval'
        : fate !== 'missing' && problem !== 'folder'
          ? 'refused'
          : isProse(mention.text)
            ? 'prose'
            : 'missing'
    const where = isOnlyInSubfolder ? ` when started in ${audit.show(look.place.cwd)}` : ''
    yield {
      id: 'broken-import',
      agent,
      path: audit.top.files.realPath(importedBy) ?? importedBy,
      line: mention.line,
      isOfLine: true,
      text: mention.text,
      folder: look.place.cwd,
      severity: isOnlyInSubfolder ? 'note' : undefined,
      cause,
      title: () => TITLES[cause],
      message: (who, s) =>
        cause === 'prose'
          ? `${who} take${s} ${code(mention.text)} for an import, and there is no such file.`
          : `${who} do${s && 'es'} not import ${code(mention.text)}${where}. ${reason}`,
      advice: ADVICE[cause],
    }
  }
}

/** `@types/node` and `@jane`, but not `@docs/style.md`. */
const isProse = (mention: string): boolean => !/^@[.~/]|\.[a-z]{1,5}\b[^/]*$/i.test(mention)

const TITLES = {
  prose: 'Prose is taken for an import',
  missing: 'An import names no file',
  refused: 'An import is refused',
  approval: 'An import waits for approval',
}
const ADVICE = {
  prose: 'Put it in backticks.',
  missing: 'Correct the path, or take the import out.',
  refused: 'Move or rename the file so that the agent takes it, or put its text in the importing file.',
  approval: 'Say yes when the agent asks, or keep the file inside the folder where it starts.',
}

export function* encodings(audit: Audit): Iterable<Report> {
  const isHit = (source: Source): boolean => arrives(source) || source.problem === 'not-utf8'
  for (const [path, sightings] of audit.sightings) {
    const file = sightings.some(({ source }) => isHit(source)) ? audit.open(path) : undefined
    if (!file || !isMisencoded(file)) continue
    for (const { agent, look, source } of sightings.filter((each) => isHit(each.source))) {
      // Nothing is known of how an agent that was never run decodes.
      if (look.agent.facts.evidence !== 'docs') yield misencoded(audit, agent, path, arrives(source))
    }
  }
}

export function misencoded(audit: Audit, agent: string, path: string, isGarbled: boolean): Report {
  const file = audit.open(path)
  return {
    id: 'encoding',
    agent,
    path,
    line: file?.lineAt(Math.max(0, file.text.indexOf('\uFFFD'))),
    title: () => 'A file is not saved as UTF-8',
    message: (who, s) =>
      `${audit.show(path)} is not saved as UTF-8, so ${who} ${isGarbled ? 'garble' : 'drop'}${s} it.`,
    advice: 'Save it as UTF-8.',
  }
}
