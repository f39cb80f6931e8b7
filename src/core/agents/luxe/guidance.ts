import type { Guidance } from '../../agent-kit/agent'
import { firstMatch, withoutDuplicates } from '../../agent-kit/guidance-steps'
import type { Run } from '../../agent-kit/run'
import type { Verdict } from '../../agent-kit/types'
import { notRead } from '../../agent-kit/verdicts'
import { isWithin } from '../../disk/paths'
import { isBlank, SPACE } from '../../text/space'
import { join, Text, wrap } from '../../text/text'
import { NOT_UTF8 } from './check'
import { configFolder, foldersOf, hasRepositoryAtHome, NAMES, realHome, rootOf, type Folders } from './folders'
import { attachments, fateOnRead } from './on-read'
import { sentText } from './sent-text'

export function personalFiles(run: Run): [shared: string, own: string] {
  return [run.inHome('.agents', 'AGENTS.md'), run.path.join(configFolder(run), 'agents.md')]
}

export function guidance(run: Run): Guidance {
  const folders = foldersOf(run)
  const found = [
    ...personalFiles(run).flatMap((at) => run.read(at) ?? []),
    ...folders.chain.flatMap((folder) => firstMatch(run, folder, NAMES)?.file ?? []),
  ]
  for (const file of found) if (!file.isUtf8) run.skip(file.path, NOT_UTF8)
  // A personal file can lie on the chain too, and is no duplicate of itself.
  const candidates = new Map(found.filter(({ isUtf8 }) => isUtf8).map((file) => [file.path, file]))
  const texts = withoutDuplicates(
    run,
    [...candidates.values()],
    ({ id }) => id,
    ({ text }) => (isBlank(text, SPACE.unicode) ? undefined : text),
  ).flatMap((file) => sentText(run, file, run.path.basename(file.path)) ?? [])

  return {
    root: rootOf(run, folders),
    preamble: texts.length === 0 ? Text.empty : wrap`## Agent Instructions\n${join(texts, '\n\n')}`,
    onRead: attachments(run, folders),
    passesOver: (at) => passesOver(run, folders, run.place.canonical(at)),
  }
}

function passesOver(run: Run, { top, chain, isInRepository }: Folders, at: string): Verdict | undefined {
  const { path } = run
  const folder = path.dirname(at)
  if (!NAMES.includes(path.basename(at)) || chain.includes(folder)) return undefined
  if (isWithin(path, top, folder)) return fateOnRead(run, top, at)
  if (!isWithin(path, folder, top)) return undefined

  if (isInRepository) {
    return notRead(
      'above the project',
      `It is above ${run.show(top)}, the nearest folder with a \`.git\`, \`.jj\` or \`.hg\`.`,
    )
  }
  if (hasRepositoryAtHome(run) && isWithin(path, realHome(run), folder)) {
    const reason =
      'A repository at the home folder counts only when Luxe starts there, so it reads no folder above this one.'
    return notRead('repository at home', reason)
  }
  return notRead(
    'no repository',
    'With no `.git`, `.jj` or `.hg` to start from, Luxe reads no folder above the working folder.',
  )
}
