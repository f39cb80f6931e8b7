// Gemini CLI's transcripts. They lack the system instruction, the version and the working folder's name.
import { asParts, between, noteSent, ofTypes, recordsAt, textAt, textsOf } from '../../agent-kit/transcript-steps'
import type { Notes, Transcripts } from '../../agent-kit/transcripts'
import { sha256 } from '../../text/slow-to-load'
import { inPersonal } from './places'

const OPENING = '<loaded_context>\n'
const CLOSING = '\n</loaded_context>'
const IN_MESSAGE = /(?:^|\n<\/loaded_context>\n\n)(<loaded_context>\n<(?:extension|project)_context>\n[^]*)$/

export const transcripts: Transcripts = {
  folders: (run) => [{ path: inPersonal(run, 'tmp'), depth: 3 }],
  identify: (path) => (/^[^/]+\/chats\/session-[^/]+\.jsonl$/.test(path) ? {} : undefined),
  marks: [
    { head: '"projectHash":' },
    { head: '"text":"<session_context>' },
    { head: '"type":"gemini"', anywhere: ['"name":"activate_skill"', '"name":"invoke_agent"'] },
  ],
  known: ['{"$set":', '{"$patch":', ...ofTypes('user', 'gemini', 'info', 'warning', 'error')],
  read(line, notes) {
    if (typeof line.projectHash === 'string') {
      notes.state.folder = fingerprint(line.projectHash)
      return notes.start({ id: line.sessionId, time: line.startTime })
    }
    if (line.type === 'user' && !notes.state.hasAsked) {
      notes.state.hasAsked = true
      return readContext(textsOf(line.content)[0] ?? '', notes)
    }
    // A message is written again whenever it changes, and a call keeps its id.
    for (const { id, name, args, status } of line.type === 'gemini' ? recordsAt(line, 'toolCalls') : []) {
      if (status !== 'success') continue
      if (name === 'activate_skill') notes.used('skill', { name: textAt(args, 'name') }, line.timestamp, id)
      if (name === 'invoke_agent') notes.used('sub-agent', { name: textAt(args, 'agent_name') }, line.timestamp, id)
    }
  },
  expected: ({ preamble }) => asParts(IN_MESSAGE.exec(preamble.value)?.[1] ?? ''),
  fileLabel: /^--- Context from: (.+) ---$/gm,
  leavesOut:
    'Your personal guidance and private memory are not stored, so only the project’s and extensions’ files were compared.',
  // What it was offered is not stored.
  showsUseOf: [],
}

const fingerprint = (hash: string): number => parseInt(hash.slice(0, 12), 16)

function readContext(text: string, notes: Notes): 'unknown' | undefined {
  // Of the folders that the model is told of, the working folder is the one with the hash in the first line.
  const listed = /^- \*\*Workspace Directories:\*\*\n((?: {2}- .*\n)+)/m.exec(text)?.[1] ?? ''
  const folders = listed.split('\n').map((line) => line.slice('  - '.length))
  const isStart = (at: string): boolean => fingerprint(sha256(at)) === notes.state.folder
  const cwd = folders.find(isStart)
  if (cwd === undefined) return noteSent(notes, undefined)
  notes.start({ cwd })
  const files = between(text, `\n${OPENING}`, CLOSING)
  if (files !== undefined) return noteSent(notes, `${OPENING}${files}${CLOSING}`)
  return noteSent(notes, text.includes('--- Context from: ') ? undefined : '')
}
