// Links that lead nowhere, or that git checked out as text.
import type { Agent } from '../../agent-kit/agent'
import { Failure } from '../../disk/disk'
import { chain, isWithin } from '../../disk/paths'
import { code } from '../../text/words'
import type { Audit } from '../audit'
import { linkTargetIn } from '../texts'
import type { Report } from '../types'

const foldersOf = ({ names }: Agent): string[] => [
  ...names.skills,
  ...(names.commands ?? []),
  ...(names.rules ?? []).map(({ folder }) => folder),
]

export function* brokenLinks(audit: Audit): Iterable<Report | undefined> {
  const { files, path } = audit.top
  const own = audit.index.files.filter(({ isAside, kind }) => !isAside && kind !== 'import').map((file) => file.path)
  // Any agent's folder of skills or rules may be a link too.
  const names = audit.isPersonal ? [] : [...new Set(audit.visitors.flatMap(({ agent }) => foldersOf(agent)))]
  const folders = new Set<string>()
  for (const folder of audit.index.folders) {
    for (const at of names.map((name) => path.join(folder, name))) if (files.isPresent(at)) folders.add(at)
    yield
  }

  for (const at of new Set([
    ...own,
    ...audit.index.brokenLinks.filter((link) => !isBundled(audit, link)),
    ...folders,
  ])) {
    const [stat, link] = [files.stat(at), files.ownStat(at)]
    if (link instanceof Failure) continue
    yield
    const isDangling = stat instanceof Failure && (stat.code === 'dangling' || stat.code === 'link-loop')
    const target = isDangling ? link.target : link.kind === 'file' && targetAsText(audit, at, folders.has(at))
    if (!target) continue
    for (const agent of agentsUsing(audit, at)) {
      yield {
        id: 'broken-link',
        agent,
        path: at,
        text: target,
        ...(isDangling ? dangling : asText)(audit.show(at), target),
      }
    }
  }
}

type Wording = Pick<Report, 'cause' | 'title' | 'message' | 'advice'>

const dangling = (shown: string, target: string): Wording => ({
  cause: 'dangling',
  title: () => 'A link leads nowhere',
  message: (who, s) => `${shown} is a link to ${code(target)}, which leads nowhere, so ${who} get${s} nothing from it.`,
  advice: 'Point the link at a file that exists, or delete it.',
})

const asText = (shown: string, target: string): Wording => ({
  cause: 'as-text',
  title: () => 'A link was checked out as text',
  message: (who) =>
    `${shown} holds only the name ${code(target)}, as when git checks out a link on Windows, so it does not lead ${who} there.`,
  advice: 'Put an import in its place, or turn on `core.symlinks` and check it out again.',
})

/** It lies among a skill's own files. */
function isBundled({ top: { files, path }, index }: Audit, at: string): boolean {
  const folders = isWithin(path, index.path, at) ? chain(path, index.path, path.dirname(at)).slice(1) : []
  return folders.some((folder) => files.isFile(path.join(folder, 'SKILL.md')))
}

function targetAsText(audit: Audit, at: string, isFolderName: boolean): string | undefined {
  const { files, path } = audit.top
  const file = audit.open(at)
  if (!file || file.bytes.length >= 260) return undefined
  const name = file.text.trim()
  const target = path.resolve(at, '..', name)
  if (isFolderName) return name !== '' && files.isFolder(target) ? name : undefined
  // Git writes no line end after the name.
  return name === file.text || files.exists(target) ? linkTargetIn(file) : undefined
}

/** The agents that would use what is at this path. */
export function agentsUsing(audit: Audit, at: string): string[] {
  const { path, files, cwd } = audit.top
  const [slashed, name, exists] = [`${at.replaceAll(path.sep, '/')}/`, path.basename(at), files.exists(at)]
  const met = (audit.uses.get(files.realPath(at) ?? at) ?? []).filter(
    ({ source: { fate } }) => fate !== 'listed' && fate !== 'not-read' && (fate !== 'hidden' || !exists),
  )
  const searchers = audit.visitors.filter((visitor) => {
    const { agent, run } = visitor.viewIn(cwd)
    if (audit.isPersonal) return agent.personal(run).some((own) => isWithin(path, own.path, at))
    const isItsFolder = foldersOf(agent).some(
      (folder) => slashed.includes(`/${folder}/`) || folder.startsWith(`${name}/`),
    )
    return isItsFolder || (!exists && agent.names.files.includes(name))
  })
  return [...new Set([...met.map(({ agent }) => agent), ...searchers.map(({ agent }) => agent.id)])]
}
