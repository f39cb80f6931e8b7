// Generated transcripts of Claude Code and Codex. As in real ones, most bytes are tool output and most lines are short.
import { appendFileSync, mkdirSync } from 'node:fs'
import { dirname } from 'node:path'

const PROJECTS = 20
const SKILLS = 40
/** Turns in a run, and characters of a tool's output, each taken in rotation. A run has about 1 MB. */
const TURNS = [5, 20, 40, 80, 120, 400]
const OUTPUTS = [200, 400, 1500, 300, 3000, 800, 20_000]
const DAYS = 30

const CODE = 'export function total(items) {\n  return items.reduce((sum, { price }) => sum + price, 0) // "net"\n}\n'
const text = (length) => CODE.repeat(Math.ceil(length / CODE.length)).slice(0, length)
const prose = (about, lines) =>
  Array.from({ length: lines }, (_, line) => `- Rule ${line} of ${about}: keep each change small, and test it.\n`).join(
    '',
  )
const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('')

function claudeCode({ id, cwd, timestamp, preview }) {
  const uuid = '0b9f6c1e-52a7-4d38-9e41-7c3d5a8f2b60'
  const record = (fields, parentUuid = uuid) => ({
    parentUuid,
    isSidechain: false,
    ...fields,
    ...{ uuid, timestamp, entrypoint: 'cli', cwd, sessionId: id, version: '2.1.0', gitBranch: 'main' },
  })
  const attachment = (fields, sent) =>
    record({
      attachment: fields,
      type: 'attachment',
      rendered: [{ content: `<system-reminder>\n${sent}\n</system-reminder>` }],
    })
  const usage = {
    input_tokens: 9,
    cache_creation_input_tokens: 900,
    cache_read_input_tokens: 90_000,
    output_tokens: 90,
  }
  const reply = (block) =>
    record({ message: { id: uuid, type: 'message', role: 'assistant', content: [block], usage }, type: 'assistant' })
  const { preamble, skills, skillListing } = preview
  return {
    file: `home/.claude/projects/${cwd.replace(/\W/g, '-')}/${id}.jsonl`,
    start: jsonLines([
      record({ type: 'user', message: { role: 'user', content: text(300) } }, null),
      attachment({ type: 'hook_success', hookEvent: 'SessionStart', content: `${id} ${text(2000)}` }, text(2000)),
      attachment(
        { type: 'skill_listing', content: skillListing.text, names: skills.map(({ name }) => name) },
        skillListing.text,
      ),
      attachment({ type: 'instructions', files: [{ content: preamble }] }, `Instructions.\n\n${preamble}`),
      record({ attachment: { type: 'prompt_snapshot', systemPrompt: [text(15_000)] }, type: 'attachment' }),
      reply({ type: 'tool_use', id, name: 'Skill', input: { skill: 'skill-1' } }),
    ]),
    turn: (output) =>
      jsonLines([
        reply({ type: 'text', text: text(400) }),
        reply({ type: 'tool_use', id: uuid, name: 'Bash', input: { command: text(120) } }),
        record({
          type: 'user',
          message: { role: 'user', content: [{ type: 'tool_result', content: output }] },
          toolUseResult: { stdout: output },
        }),
      ]),
  }
}

function codex({ id, cwd, timestamp, preview }) {
  const item = (payload, type = 'response_item') => ({ timestamp, type, payload })
  const message = (role, kind, sent) =>
    item({
      type: 'message',
      role,
      content: [{ type: 'input_text', text: sent }],
      internal_chat_message_metadata_passthrough: { content_item_kinds: [kind] },
    })
  const rows = preview.skills.map(({ name, description, path }) => `- ${name}: ${description} (file: ${path})\n`)
  const command = (line, output) =>
    item({ type: 'item_completed', item: { type: 'CommandExecution', id, command: [line], output } }, 'event_msg')
  return {
    file: `home/.codex/sessions/${timestamp.slice(0, 10).replaceAll('-', '/')}/rollout-${id}.jsonl`,
    start: jsonLines([
      item({ id, cli_version: '0.150.0', cwd, timestamp, base_instructions: { text: text(15_000) } }, 'session_meta'),
      message('developer', 'host_skills.instructions', `### Available skills\n${rows.join('')}</skills_instructions>`),
      message('user', 'agents_md.instructions', preview.preamble),
      message('user', 'user.text', text(300)),
      command(`cat ${preview.skills[0].path}`, text(900)),
    ]),
    turn: (output) =>
      jsonLines([
        item({ type: 'reasoning', encrypted_content: 'gAAAAABo'.repeat(150) }),
        item({ type: 'function_call', name: 'shell', arguments: text(120) }),
        command(text(120), output),
        item({ type: 'function_call_output', output }),
      ]),
  }
}

/** Writes projects, skills, and runs that were sent their previews, until there are that many bytes. */
export function writeTranscripts(sandbox, bytes, previewOf) {
  for (let skill = 0; skill < SKILLS; skill++) {
    const file = `---\nname: skill-${skill}\ndescription: Use it for job ${skill}, whenever a release needs that done with care.\n---\nSteps.\n`
    for (const folder of ['.claude', '.codex'])
      sandbox.write({ [`home/${folder}/skills/skill-${skill}/SKILL.md`]: file })
  }
  const starts = Array.from({ length: PROJECTS }, (_, project) => `home/code/project-${project}`).flatMap((top) => {
    sandbox.write({ [`${top}/.git/HEAD`]: 'ref: refs/heads/main\n' })
    for (const name of ['AGENTS.md', 'CLAUDE.md']) sandbox.write({ [`${top}/${name}`]: prose(top, 100) })
    const cwd = sandbox.path(top)
    return [
      { form: claudeCode, cwd, preview: previewOf('claude-code', cwd) },
      { form: codex, cwd, preview: previewOf('codex', cwd) },
    ]
  })

  let [written, runs, last] = [0, 0, undefined]
  for (; written < bytes; runs++) {
    const { form, ...start } = starts[runs % starts.length]
    const timestamp = new Date(Date.now() - (1 - written / bytes) * DAYS * 86_400_000).toISOString()
    const run = form({ ...start, id: `run-${runs}`, timestamp })
    const turns = OUTPUTS.map((length) => run.turn(text(length)))
    const length = TURNS[Math.floor(runs / 2) % TURNS.length]
    const all = run.start + Array.from({ length }, (_, turn) => turns[turn % turns.length]).join('')
    last = { file: sandbox.path(run.file), turn: turns[0] }
    mkdirSync(dirname(last.file), { recursive: true })
    appendFileSync(last.file, all)
    written += all.length
  }
  return { runs, last, folders: [sandbox.path('home/.claude/projects'), sandbox.path('home/.codex/sessions')] }
}
