// Transcripts in Codex's form, for tests that need a run of their own making.

/** Stands for all that must never be kept: prompts, replies and tool output. */
export const PRIVATE = 'zebra-private'
export const DAY = 86_400_000

export const skillFile = (name) => `---\nname: ${name}\ndescription: Does the ${name} job.\n---\nSteps.\n`

const line = (type, payload, time = Date.now()) =>
  `${JSON.stringify({ timestamp: new Date(time).toISOString(), type, payload })}\n`

export const message = (role, kind, text, time) =>
  line(
    'response_item',
    {
      type: 'message',
      role,
      content: [{ type: 'input_text', text }],
      internal_chat_message_metadata_passthrough: { content_item_kinds: [kind] },
    },
    time,
  )

export const typed = (path, time) => {
  const text = `<skill>\n<name>${path.split(/[\\/]/).at(-2)}</name>\n<path>${path}</path>\n${PRIVATE}\n</skill>`
  return message('user', 'skills.selected_skill_instructions', text, time)
}

export const guidance = (cwd, body) =>
  message(
    'user',
    'agents_md.instructions',
    `# AGENTS.md instructions for ${cwd}\n\n<INSTRUCTIONS>\n${body}\n</INSTRUCTIONS>`,
  )

/** A transcript in Codex's form. `skills` are the paths of those that it was offered. */
export function transcript({ id, cwd, time, sent, skills = [] }) {
  const rows = skills.map((path) => `- ${path.split(/[\\/]/).at(-2)}: Does a job. (file: ${path})\n`).join('')
  return [
    line('session_meta', { id, cli_version: '0.150.0', cwd, timestamp: new Date(time).toISOString() }),
    message('developer', 'host_skills.instructions', `### Available skills\n${rows}</skills_instructions>`),
    sent === undefined ? '' : guidance(cwd, sent),
    message('user', 'environments.environment_context', 'A shell.'),
    message('user', 'user.text', `A prompt, ${PRIVATE}.`),
    message('assistant', 'text', `A reply, ${PRIVATE}.`),
    line('response_item', { type: 'function_call_output', output: `Output, ${PRIVATE}.` }),
  ].join('')
}
