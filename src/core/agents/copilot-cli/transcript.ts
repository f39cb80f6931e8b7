// Copilot CLI's transcripts. A sub-agent's events are in its parent's file, and have an `agentId`.
import { between, noteSent, ofTypes, taggedLines, textAt, wholePreamble } from '../../agent-kit/transcript-steps'
import type { Notes, Transcripts } from '../../agent-kit/transcripts'
import { isRecord, valueAt } from '../../formats/json'
import { configFolder } from './places'

const END_OF_TOOLS = '\n</tools>\n\n'
const KINDS = ['session', 'user', 'assistant', 'system', 'tool', 'hook', 'skill', 'subagent', 'permission']

export const transcripts: Transcripts = {
  folders: (run) => [{ path: run.path.join(configFolder(run), 'session-state'), depth: 1 }],
  identify: (path) => (/^[^/]+\/events\.jsonl$/.test(path) ? {} : undefined),
  marks: ofTypes(
    'session.start',
    'system.message',
    'hook.end',
    'skill.invoked',
    // A skill's second use only refers to the text of the first.
    'skill.invoked_ref',
    'subagent.started',
    'subagent.selected',
  ).map((head) => ({ head })),
  known: KINDS.map((kind) => `{"type":"${kind}.`),
  read({ type, data, id, timestamp, agentId }, notes) {
    if (!isRecord(data)) return 'unknown'
    const isOpening = agentId === undefined && !notes.state.hasAsked
    if (type === 'session.start') {
      const cwd = valueAt(data, 'context', 'cwd')
      notes.start({ id: data.sessionId, version: data.copilotVersion, cwd, time: data.startTime })
    } else if (type === 'skill.invoked' || type === 'skill.invoked_ref') {
      notes.used('skill', { name: textAt(data, 'name'), path: textAt(data, 'path') }, timestamp, id)
    } else if (type === 'subagent.started' || (type === 'subagent.selected' && agentId === undefined)) {
      notes.used('sub-agent', { name: textAt(data, 'agentName') }, timestamp, id)
      if (type === 'subagent.selected' && isOpening)
        notes.doubt('It ran as a custom agent, which changes the system message.')
    } else if (type === 'hook.end' && isOpening) {
      const text = textAt(data, 'output', 'additionalContext')
      const event = textAt(data, 'hookType')
      if (text !== undefined && event !== undefined) notes.measured('hook', event, text)
    } else if (type === 'system.message' && isOpening) {
      notes.state.hasAsked = true
      return readSystem(textAt(data, 'content') ?? '', notes)
    }
  },
  expected: wholePreamble,
  // Which sub-agents it was offered is not stored.
  showsUseOf: ['skill'],
}

function readSystem(system: string, notes: Notes): 'unknown' | undefined {
  const guidance = between(system, END_OF_TOOLS, '\n<system_notifications>\n')
  if (guidance !== undefined) readTools(system.slice(0, system.indexOf(END_OF_TOOLS)), notes)
  return noteSent(notes, guidance)
}

function readTools(tools: string, notes: Notes): void {
  const listing = between(tools, '<available_skills>\n', '</available_skills>') ?? ''
  const namedOnly = /^Additional skills available \(invoke by name\): (.*)$/m.exec(listing)?.[1]?.split(', ') ?? []
  notes.offered(
    'skill',
    [...taggedLines(listing, 'name'), ...namedOnly].map((name) => ({ name })),
  )
  for (const [, name = '', text = ''] of tools.matchAll(/^<(.+)-\*>\n([^]*?)\n<\/\1-\*>$/gm)) {
    notes.measured('mcp-server', name, text)
  }
}
