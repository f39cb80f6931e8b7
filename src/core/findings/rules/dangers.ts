// What reaches a model, or a repository, and should not.
import { isKnown } from '../../agent-kit/agent'
import { isGitIgnored } from '../../disk/git-ignore'
import { isKnownToBeTracked } from '../../disk/git-tracked'
import type { SourceFile } from '../../text/source-file'
import { code } from '../../text/words'
import type { Audit } from '../audit'
import { commentsIn, credentialsIn, invisiblesIn } from '../fingerprints'
import { spelledBy } from '../hidden-characters'
import { masked, withoutSecrets } from '../secrets'
import { isLocalName } from '../texts'
import type { Report } from '../types'

/** Who gets a range of a file. */
export type Audience = (from: number, to: number) => string[]

export function* dangers(audit: Audit): Iterable<Report | undefined> {
  for (const file of audit.arrivingFiles()) {
    const audience: Audience = (from, to) => audit.agentsSent(file, from, to)
    yield* secretsAndHiddenText(audit, file, audience)
    yield* comments(audit, file, audience)
    yield
  }
}

export function* secretsAndHiddenText(audit: Audit, file: SourceFile, audience: Audience): Iterable<Report> {
  const path = file.realPath
  for (const { from, to, fingerprint } of credentialsIn(file)) {
    for (const agent of audience(from, to)) {
      yield {
        id: 'secret',
        agent,
        path,
        line: file.lineAt(from),
        isOfLine: true,
        fingerprint,
        title: () => 'A credential is sent to a model',
        message: (who, s) =>
          `${who} send${s} what looks like a credential from ${audit.show(path)}: ${code(masked(file.text.slice(from, to)))}.`,
        advice: 'Revoke it and take it out. If it was ever saved in Foreword, forget that file’s history too.',
      }
    }
  }

  for (const { from, to, fingerprint } of invisiblesIn(file)) {
    const hidden = file.text.slice(from, to)
    const words = withoutSecrets(spelledBy(hidden)).replaceAll('`', "'")
    for (const agent of audience(from, to)) {
      yield {
        id: 'hidden-text',
        agent,
        path,
        line: file.lineAt(from),
        isOfLine: true,
        fingerprint,
        cause: 'invisible',
        title: () => 'Invisible text reaches a model',
        message: (who, s) =>
          `${who} send${s} invisible characters from ${audit.show(path)}${words ? `, which spell ${code(words.slice(0, 80))}` : ' that can carry text'}.`,
        advice: 'Remove them, and find out who put them there.',
      }
    }
  }
}

function* comments(audit: Audit, file: SourceFile, audience: Audience): Iterable<Report> {
  // Many agents take comments out, so nothing is said of one whose text is not known.
  const settled = new Set(audit.visitors.flatMap(({ agent }) => (isKnown(agent, 'text') ? [] : agent.id)))
  for (const { from, fingerprint } of commentsIn(file)) {
    for (const agent of audience(from, from + 1).filter((each) => !settled.has(each))) {
      settled.add(agent)
      yield {
        id: 'hidden-text',
        agent,
        path: file.realPath,
        line: file.lineAt(from),
        severity: 'note',
        cause: 'comment',
        fingerprint,
        title: () => 'Comments reach a model',
        message: (who, s) =>
          `${who} send${s} an HTML comment from ${audit.show(file.realPath)}, though a rendered page hides it.`,
        advice: 'Take out any that are not meant for the model.',
      }
    }
  }
}

export function* unignoredLocalFiles(audit: Audit): Iterable<Report> {
  for (const { path, realPath = path, folder } of audit.isPersonal ? [] : audit.guidance) {
    const place = audit.top.at(folder)
    if (!isLocalName(path) || !place.repository) continue
    const isListed = isGitIgnored(place, path)
    if (isListed && !isKnownToBeTracked(place, path)) continue
    const words = isListed ? trackedAnyway(audit.show(path)) : notIgnored(audit.show(path))
    for (const agent of new Set(audit.uses.get(realPath)?.map((each) => each.agent))) {
      yield { id: 'local-file-tracked', agent, path, folder, ...words }
    }
  }
}

type Words = Pick<Report, 'cause' | 'fingerprint' | 'title' | 'message' | 'advice'>

function notIgnored(shown: string): Words {
  return {
    title: () => 'A local file is not git-ignored',
    message: (who) =>
      `${shown} is meant for this machine, but git does not ignore it. Once committed, it applies to everyone who uses ${who}.`,
    advice: 'Add it to `.gitignore`. If it is committed already, also run `git rm --cached` on it.',
  }
}

function trackedAnyway(shown: string): Words {
  return {
    cause: 'tracked',
    // So that adding the ignore rule counts as mending the other, and as bringing this one.
    fingerprint: 'tracked',
    title: () => 'Git tracks a local file',
    message: (who) =>
      `${shown} is meant for this machine, but git tracks it, and an ignore rule does not undo that. It applies to everyone who uses ${who}.`,
    advice: 'Run `git rm --cached` on it, and commit. The file stays on your disk.',
  }
}
