// Claude Code's transcripts: a file for each session, and one for each sub-agent that it ran.
import { between, noteSent, ofTypes, recordsAt, textAt, textsOf, wholePreamble } from '../../agent-kit/transcript-steps'
import type { Notes, Transcripts } from '../../agent-kit/transcripts'
import { isRecord, stringsIn, valueAt } from '../../formats/json'
import { placesOf } from './places'

type Line = Record<string, unknown>

const ENTRY = 'Contents of '
const START_EVENTS = ['SessionStart', 'UserPromptSubmit']
/** A message that is nothing but a command. One that only quotes these tags has other text too. */
const COMMAND =
  /^<command-message>.*<\/command-message>\n<command-name>\/?(.+)<\/command-name>(?:\n<command-args>[^]*<\/command-args>|\n<skill-format>true<\/skill-format>)?$/

export const transcripts: Transcripts = {
  folders: (run) => [{ path: run.path.join(placesOf(run).config, 'projects'), depth: 5 }],
  identify(path) {
    if (/^[^/]+\/(?!agent-)[^/]+\.jsonl$/.test(path)) return {}
    const session = /^([^/]+\/[^/]+)\/subagents\/(?:.+\/)?agent-[^/]+\.jsonl$/.exec(path)?.[1]
    return session === undefined ? undefined : { parent: `${session}.jsonl` }
  },
  marks: [
    { head: '"parentUuid":null' },
    { head: '"attachment":{"type":"instructions"' },
    { head: '"attachment":{"type":"date"' },
    { head: '"attachment":{"type":"prompt_snapshot"' },
    { head: '"attachment":{"type":"skill_listing"' },
    { head: '"attachment":{"type":"agent_listing_delta"' },
    { head: '"attachment":{"type":"hook_success"' },
    { head: '"attachment":{"type":"hook_additional_context"' },
    { head: '"attachment":{"type":"mcp_instructions_delta"' },
    { head: '"attachment":{', anywhere: [`\\n${ENTRY}`] },
    { head: '"role":"user","content":"<command-message>' },
    { head: '"role":"user","content":"<local-command-caveat>' },
    { head: '"role":"user","content":"/' },
    { head: '"text":"<command-message>' },
    { head: '"role":"assistant"', anywhere: ['"name":"Skill"', '"name":"Agent"', '"name":"Task"'] },
  ],
  unwanted: ['"type":"tool_result"'],
  known: [
    '"parentUuid":',
    '"type":"api-request',
    ...ofTypes('queue-operation', 'last-prompt', 'atis-latch', 'call-started', 'tools-used', 'cost-state', 'mode'),
  ],
  read(line, notes) {
    if (line.type !== 'attachment' && line.type !== 'user' && line.type !== 'assistant' && line.type !== 'system')
      return
    if (line.isSidechain !== true) {
      notes.start({ id: line.sessionId, version: line.version, cwd: line.cwd, time: line.timestamp })
    }
    if (line.type === 'user') return readCommand(line, notes)
    if (line.type === 'assistant') return readCalls(line, notes)
    if (line.type === 'attachment' && line.isSidechain !== true) return readAttachment(line, notes)
  },
  expected: wholePreamble,
  fileLabel: /^Contents of (.+) \([^()]*\):$/gm,
  rewrittenFile: (run) => placesOf(run).state,
  skillAlias: /^- \S+ \((\S+)\)(?::|$)/,
  // A sub-agent that runs a skill with `context: fork` is not named anywhere.
  showsUseOf: ['skill'],
}

function readAttachment(line: Line, notes: Notes): 'unknown' | undefined {
  const { attachment } = line
  const { state } = notes
  if (!isRecord(attachment)) return 'unknown'
  if (attachment.type === 'skill_listing') return offer(notes, 'skill', attachment.names)
  if (attachment.type === 'agent_listing_delta') return offer(notes, 'sub-agent', attachment.addedTypes)
  if (state.hasAsked) return undefined

  const rendered = recordsAt(line, 'rendered').flatMap(({ content }) => textsOf(content))
  if (attachment.type === 'instructions') return noteSent(notes, entriesIn(rendered))
  // The date travels with the guidance. A version that does not store the one as sent may have sent the other unseen.
  if (attachment.type === 'date') state.storesSentText = rendered.length > 0
  state.mayHaveEntries ||= rendered.some((text) => text.includes(`\n${ENTRY}`))
  if (attachment.type === 'prompt_snapshot') {
    state.hasAsked = true
    if (state.storesSentText && !state.mayHaveEntries) notes.sent([])
  }
  if (rendered.length > 0) measure(attachment, notes)
  return undefined
}

function offer(notes: Notes, kind: 'skill' | 'sub-agent', names: unknown): 'unknown' | undefined {
  if (!Array.isArray(names)) return 'unknown'
  notes.offered(
    kind,
    stringsIn(names).map((name) => ({ name })),
  )
  return undefined
}

/** Memory has a reminder of its own. In each, the entries run from the first one to the end. */
function entriesIn(reminders: readonly string[]): string | undefined {
  const entries = reminders.map((text) => between(text, `\n\n${ENTRY}`, '\n</system-reminder>'))
  if (entries.length === 0 || entries.includes(undefined)) return undefined
  return entries.map((text) => `${ENTRY}${text}`).join('\n\n')
}

function measure({ type, hookEvent, content, addedNames, addedBlocks }: Line, notes: Notes): void {
  if (type === 'mcp_instructions_delta') {
    const blocks = stringsIn(addedBlocks)
    for (const [at, name] of stringsIn(addedNames).entries()) notes.measured('mcp-server', name, blocks[at] ?? '')
  }
  const event = START_EVENTS.find((each) => each === hookEvent)
  if (event === undefined || (type !== 'hook_success' && type !== 'hook_additional_context')) return
  for (const text of stringsIn([content].flat())) notes.measured('hook', event, text)
}

/** A skill that was typed, or that a sub-agent loads at its start. */
function readCommand({ message, uuid, timestamp, isMeta, promptSource }: Line, notes: Notes): void {
  const [text = ''] = textsOf(valueAt(message, 'content'))
  // A skill that runs in a sub-agent is stored as typed, after a caveat.
  const forked = notes.state.isAfterCaveat ? /^\/([\w:.-]+)(?:\s|$)/.exec(text) : null
  notes.state.isAfterCaveat = isMeta === true && text.startsWith('<local-command-caveat>')
  const name = (COMMAND.exec(text) ?? forked)?.[1]
  if (name !== undefined && promptSource !== 'sdk') notes.used('skill', { name }, timestamp, uuid)
}

function readCalls({ message, timestamp }: Line, notes: Notes): 'unknown' | undefined {
  for (const { type, id, name: tool, input } of recordsAt(message, 'content')) {
    if (type !== 'tool_use') continue
    if (tool === 'Skill') {
      const name = textAt(input, 'skill')
      notes.used('skill', { name: name?.replace(/^\//, '') }, timestamp, id)
      if (name === undefined) return 'unknown'
    } else if (tool === 'Agent' || tool === 'Task') {
      notes.used('sub-agent', { name: textAt(input, 'subagent_type') ?? 'general-purpose' }, timestamp, id)
    }
  }
  return undefined
}
