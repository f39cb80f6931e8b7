// pi's transcripts. They do not say which version wrote them.
import type { Run } from '../../agent-kit/run'
import {
  between,
  noteSent,
  ofTypes,
  recordsAt,
  skillFilesIn,
  taggedLines,
  textAt,
  textsOf,
  wholePreamble,
} from '../../agent-kit/transcript-steps'
import type { Notes, TranscriptFolder, Transcripts } from '../../agent-kit/transcripts'
import { expandHome } from '../../disk/paths'
import { isRecord } from '../../formats/json'
import { createHash } from '../../text/slow-to-load'
import { agentFolder, peekJson, settingsFile } from './settings'

type Message = Record<string, unknown>

/** The block that `/skill:NAME` is replaced by. */
const TYPED = /^<skill name="(.*)" location="(.*)">\n[^]*\n<\/skill>(?:\n|$)/

export const transcripts: Transcripts = {
  folders,
  identify: (path) => (path.endsWith('.jsonl') ? {} : undefined),
  marks: [
    { head: '{"type":"session"' },
    { head: '"role":"system"' },
    { head: '"text":"<skill name=' },
    { head: '"role":"assistant"', anywhere: ['.md'] },
  ],
  known: ofTypes(
    'message',
    'model_change',
    'thinking_level_change',
    'compaction',
    'branch_summary',
    'custom',
    'custom_message',
    'label',
    'session_info',
  ),
  read({ type, id, timestamp, cwd, message, parentSession }, notes) {
    if (type === 'session') {
      notes.start({ id, cwd, time: timestamp })
      if (parentSession) notes.doubt('It is a fork, so it began with the guidance of an earlier run.')
    }
    if (type !== 'message') return
    if (!isRecord(message)) return 'unknown'
    if (message.role === 'system') return readSystem(message, notes)
    // An entry's id is unique only within its file, and a fork keeps both it and the time.
    const key = `${String(id)} ${String(timestamp)}`
    if (message.role === 'assistant') return readCalls(message, timestamp, key, notes)
    const [, name, path] = (message.role === 'user' && TYPED.exec(textsOf(message.content)[0] ?? '')) || []
    if (name !== undefined) notes.used('skill', { name, path }, timestamp, key)
  },
  expected: wholePreamble,
  fileLabel: /^<project_instructions path="(.+)">$/gm,
  leavesOut: 'What an extension changes in the prompt is not stored.',
  showsUseOf: ['skill'],
}

function folders(run: Run): TranscriptFolder[] {
  const own = agentFolder(run)
  const moved = [run.env.PI_CODING_AGENT_SESSION_DIR, textAt(peekJson(run, settingsFile(run, own)), 'sessionDir')]
  // A relative one starts from the folder of each run.
  const others = moved.map((at) => expandHome(run.path, run.home, at ?? '')).filter((at) => run.path.isAbsolute(at))
  return [...new Set([run.path.join(own, 'sessions'), ...others])].map((path) => ({ path, depth: 1 }))
}

function readSystem({ sections }: Message, notes: Notes): 'unknown' | undefined {
  const isFirst = !notes.state.hasAsked
  notes.state.hasAsked = true
  const listing = between(textAt(sections, 'skills') ?? '', '<available_skills>\n', '</available_skills>') ?? ''
  const paths = taggedLines(listing, 'location')
  for (const path of paths) notes.state[markOf(path)] = true
  if (isRecord(sections)) {
    notes.offered(
      'skill',
      taggedLines(listing, 'name').map((name, at) => ({ name, path: paths[at] })),
    )
  }
  return isFirst ? noteSent(notes, guidanceIn(sections)) : undefined
}

function guidanceIn(sections: unknown): string | undefined {
  const opening = textAt(sections, 'preamble')
  if (!isRecord(sections) || opening === undefined) return undefined
  // A `SYSTEM.md` takes the place of all the stock sections.
  const isStock = ['tools', 'rules', 'docs'].some((name) => name in sections)
  const parts = [isStock ? '' : opening, textAt(sections, 'addendum'), textAt(sections, 'project_context')]
  const holdsFiles = ([name, text]: [string, unknown]): boolean =>
    !['preamble', 'addendum', 'project_context', 'skills'].includes(name) &&
    String(text).includes('<project_instructions ')
  return Object.entries(sections).some(holdsFiles) ? undefined : parts.filter(Boolean).join('\n\n')
}

/** Stands for a file's name in the reader's state. A skill's file can have any, and no other read may be noted. */
function markOf(path: string): string {
  return createHash('sha1')
    .update(path.replace(/^.*[\\/]/, ''))
    .digest('base64url')
    .slice(0, 8)
}

/** The model uses a skill by reading its file. */
function readCalls(message: Message, time: unknown, key: string, notes: Notes): void {
  const files = recordsAt(message, 'content').flatMap(({ type, name, arguments: input }) => {
    if (type !== 'toolCall') return []
    if (name === 'bash') return skillFilesIn(textAt(input, 'command') ?? '')
    const path = name === 'read' ? textAt(input, 'path') : undefined
    return path !== undefined && (/[\\/]SKILL\.md$/.test(path) || notes.state[markOf(path)]) ? { path } : []
  })
  for (const [at, file] of files.entries()) notes.used('skill', file, time, `${key} ${at}`)
}
