// The replies that the page needs to draw the Dashboard, stored as the app closes. With them, the next start draws it
// before it loads the agents' code or starts the engine's thread.
import { readdir, stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import path from 'node:path'
import crc32 from 'crc-32'
import type { CallName, Reply } from '../../shared/api'
import type { Session } from '../../shared/models'
import { asLastKnown, type Dashboard } from '../../shared/projects'
import { dataFolder } from '../platform/data-folder'
import { readStored } from './read-stored'

const FILE = 'first-screen.json'

/** Each as JSON, by the name of its call. */
export type Replies = Partial<Record<CallName, string>>

/** Changes with all that the replies were made from. The names of the build's files hold hashes of their code. */
async function fingerprint(): Promise<string> {
  const stampOf = (name: string): Promise<unknown> =>
    stat(path.join(dataFolder(), name)).then(
      ({ ino, size, ctimeMs }) => [ino, size, ctimeMs],
      () => null,
    )
  const stamps = await Promise.all(['settings.json', 'projects.json', 'index.json', 'drafts'].map(stampOf))
  return JSON.stringify([homedir(), dataFolder(), stamps, await readdir(__dirname)])
}

const checksumOf = (replies: unknown): number => crc32.str(Object.entries(replies ?? {}).join())

/** Undefined if they are damaged, or if a command, a server or an upgrade has changed anything since they were stored. */
export async function readFirstScreen(): Promise<Replies | undefined> {
  const [{ restsOn, replies, checksum }, now] = await Promise.all([readStored(FILE), fingerprint()])
  return restsOn === now && checksum === checksumOf(replies) ? (replies as Replies) : undefined
}

/** For when the engine has stopped, and writes no more. */
export async function storeFirstScreen(session: Session, dashboard: Dashboard): Promise<void> {
  const { writeStored } = await import('./write-stored')
  const restsOn = await fingerprint()
  const drafts = await readdir(path.join(dataFolder(), 'drafts')).catch(() => [])
  // After a notice, what the page was shown may not be what is stored. Unsaved text is kept in one place only.
  if (session.notices.length > 0 || drafts.length > 0) return writeStored(FILE)

  const replyOf = (value: unknown): string => JSON.stringify({ ok: true, value } satisfies Reply)
  const replies = {
    'app.start': replyOf({ ...session, folder: undefined }),
    'projects.dashboard': replyOf(asLastKnown(dashboard)),
    'drafts.list': replyOf([]),
  } satisfies Replies
  await writeStored(FILE, { restsOn, replies, checksum: checksumOf(replies) })
}
