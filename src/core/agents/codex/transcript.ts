// Codex's transcripts. Each part of a message is stored with its kind, so a prompt never passes for guidance.
import {
  between,
  NEW_FORM,
  noteSent,
  ofTypes,
  recordsAt,
  skillFilesIn,
  textAt,
  wholePreamble,
} from '../../agent-kit/transcript-steps'
import type { Named, Notes, Transcripts } from '../../agent-kit/transcripts'
import { isRecord, parseJson, stringsIn, valueAt } from '../../formats/json'
import { codexHome } from './config'

type Payload = Record<string, unknown>

export const transcripts: Transcripts = {
  folders: (run) =>
    ['sessions', 'archived_sessions'].map((name) => ({ path: run.path.join(codexHome(run), name), depth: 3 })),
  identify: (path) => (/(?:^|\/)rollout-[^/]+\.jsonl$/.test(path) ? {} : undefined),
  marks: [
    { head: '"type":"session_meta"' },
    { head: '"type":"task_started"' },
    { head: '"type":"additional_tools"' },
    { head: '"role":"developer"' },
    { head: '"role":"user"' },
    { head: '"type":"CommandExecution"', anywhere: ['SKILL.md'] },
    { head: '"name":"spawn_agent"' },
  ],
  unwanted: ofTypes('reasoning', 'function_call_output', 'custom_tool_call_output', 'token_count'),
  known: ofTypes(
    'response_item',
    'event_msg',
    'turn_context',
    'world_state',
    'compacted',
    'inter_agent_communication_metadata',
  ),
  read({ type, payload, timestamp, metadata }, notes) {
    if (!isRecord(payload)) return 'unknown'
    if (type === 'session_meta') return readStart(payload, notes)
    if (payload.type === 'task_started') notes.state.turns = Number(notes.state.turns ?? 0) + 1
    if (type === 'event_msg' && isRecord(payload.item)) return readCommand(payload.item, timestamp, notes)
    // A sub-agent's file starts with a copy of its parent's messages.
    if (type !== 'response_item' || valueAt(metadata, 'inherited_user_message') === true) return
    if (payload.type === 'message') return readMessage(payload, timestamp, notes)
    if (payload.type === 'additional_tools') return readRoles(payload, notes)
    if (payload.type === 'function_call' && payload.name === 'spawn_agent') {
      const input = parseJson(textAt(payload, 'arguments') ?? '').value
      const name = isRecord(input) ? (textAt(input, 'agent_type') ?? 'default') : undefined
      notes.used('sub-agent', { name }, timestamp, payload.call_id)
      if (name === undefined) return 'unknown'
    }
  },
  expected: wholePreamble,
  showsUseOf: ['skill', 'sub-agent'],
}

function readStart(meta: Payload, notes: Notes): void {
  if (notes.state.hasStarted) return
  notes.state.hasStarted = true
  const isChild = valueAt(meta, 'source', 'subagent') !== undefined
  const parentId = isChild ? (meta.session_id ?? meta.parent_thread_id ?? 'unknown') : undefined
  notes.start({ id: meta.id, version: meta.cli_version, cwd: meta.cwd, time: meta.timestamp, parentId })
  if (typeof meta.forked_from_id === 'string')
    notes.doubt('It is a fork, so it began with the guidance of an earlier run.')
}

function readMessage(message: Payload, time: unknown, notes: Notes): 'unknown' | undefined {
  if (message.role !== 'user' && message.role !== 'developer') return undefined
  const { state } = notes
  const kinds = stringsIn(valueAt(message, 'internal_chat_message_metadata_passthrough', 'content_item_kinds'))
  const parts = recordsAt(message, 'content')
  if (kinds.length !== parts.length) {
    if (!state.prompts) notes.doubt(NEW_FORM)
    // With no kind it may be a prompt, so its name is not taken.
    if (parts.some((part) => textAt(part, 'text')?.startsWith('<skill>'))) notes.used('skill', {}, time)
    return 'unknown'
  }
  for (const [at, part] of parts.entries()) {
    const text = textAt(part, 'text') ?? ''
    const kind = kinds[at] ?? ''
    if (kind === 'host_skills.instructions') offerSkills(text, notes)
    else if (kind === 'skills.selected_skill_instructions') {
      const [, name, path] = /^<skill>\n<name>(.*)<\/name>\n<path>(.*)<\/path>/.exec(text) ?? []
      notes.used('skill', { name, path }, time, message.id && `${textAt(message, 'id')} ${at}`)
      if (name === undefined) return 'unknown'
    } else if (kind === 'hooks.additional_context') measureHook(text, notes)
    else if (state.prompts) continue
    else if (kind === 'agents_md.instructions') noteSent(notes, text)
    else if (kind === 'environments.environment_context') state.hasContext = true
    else if (kind === 'tools.deferred_namespaces') measureServers(text, notes)
    else if (!kind.startsWith('user.') && text.startsWith('# AGENTS.md instructions')) notes.doubt(NEW_FORM)
  }
  if (kinds.some((kind) => kind.startsWith('user.'))) {
    // Guidance comes in one message with the environment, before the first prompt.
    if (!state.prompts && state.hasContext) notes.sent([])
    state.prompts = Number(state.prompts ?? 0) + 1
  }
  return undefined
}

/** The event is not stored, but one's text comes before the first prompt and the other's after it. */
function measureHook(text: string, notes: Notes): void {
  const { prompts, turns } = notes.state
  if (Number(turns) > 1 || Number(prompts) > 1) return
  notes.measured('hook', prompts ? 'UserPromptSubmit' : 'SessionStart', text)
}

function measureServers(text: string, notes: Notes): void {
  for (const [, name = '', instructions = ''] of text.matchAll(/^- mcp__([^\s:]+): (.*)$/gm)) {
    notes.measured('mcp-server', name, instructions)
  }
}

function offerSkills(text: string, notes: Notes): void {
  const rows = between(text, '### Available skills\n', '</skills_instructions>')
  if (rows === undefined) return
  const roots = new Map([...text.matchAll(/^- `(r\d+)` = `(.*)`$/gm)].map(([, alias, folder]) => [alias, folder]))
  const skills = [...rows.matchAll(/^- (.+?): .*?\(file: ((?:(?!\(file: ).)*)\)$/gm)].map(
    ([, name, file = '']): Named => {
      return { name, path: file.replace(/^r\d+(?=\/)/, (alias) => roots.get(alias) ?? alias) }
    },
  )
  notes.offered('skill', skills)
}

/** The roles are named in the description of a parameter, somewhere in the definitions of the tools. */
function roleList(value: unknown): string | undefined {
  if (typeof value !== 'object' || value === null) return undefined
  return textAt(value, 'agent_type', 'description') ?? Object.values(value).map(roleList).find(Boolean)
}

function readRoles({ tools }: Payload, notes: Notes): void {
  const roles = [...(roleList(tools) ?? '').matchAll(/\n(.+): (?:\{\n[^]*?\n\}|no description)(?=\n|$)/g)]
  notes.offered(
    'sub-agent',
    roles.map(([, name]) => ({ name })),
  )
}

/** The model uses a skill by reading its file in a shell. Codex does not take every such command for a read. */
function readCommand(item: Payload, time: unknown, notes: Notes): void {
  if (item.type !== 'CommandExecution') return
  const read = recordsAt(item, 'parsed_cmd').flatMap((step) =>
    step.type === 'read' ? (textAt(step, 'path') ?? []) : [],
  )
  const named = skillFilesIn(stringsIn(item.command).at(-1) ?? '').flatMap(({ path }) => path ?? [])
  const known = read.filter((path) => path.endsWith('SKILL.md'))
  const folder = textAt(item, 'cwd')
  for (const [at, path] of [...new Set(known.length > 0 ? known : named)].entries()) {
    notes.used('skill', { path: within(folder, path) }, time, item.id && `${textAt(item, 'id')} ${at}`)
  }
}

/** A command's folder is a `file:` URL. */
function within(folder: string | undefined, path: string): string {
  if (!folder?.startsWith('file:///') || /^(?:[\\/~]|[a-z]:)/i.test(path)) return path
  return `${decodeURIComponent(folder.replace(/^file:\/\/(?:\/(?=[a-z]:))?/i, ''))}/${path}`
}
