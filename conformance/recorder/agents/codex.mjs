import { afterFile, afterFirst, beforeLast, found, textsOf } from '../cutting.mjs'
import { DUMMY_KEY, MOCK, openAiResponses, PROMPT } from '../mock-model.mjs'

// Given as flags, so that the config files of a tree stay as they are.
const CONFIG = {
  model_provider: 'mock',
  'model_providers.mock.name': 'mock',
  'model_providers.mock.base_url': `${MOCK.origin}/v1`,
  'model_providers.mock.env_key': 'MOCK_API_KEY',
  'analytics.enabled': false,
  'features.omit_skill_descriptions': true,
  'features.apps': false,
  'features.daemon_auto_start': false,
  'features.shell_snapshot': false,
}
const FIXED_SETTINGS = /\n- This role's (?:model|reasoning effort) is set to .* cannot be changed\.$/

function launch(config, words = ['--ephemeral', PROMPT]) {
  const flags = Object.entries(config).map(([key, value]) => `--config=${key}=${JSON.stringify(value)}`)
  return { args: ['exec', '--skip-git-repo-check', ...flags, ...words], env: { MOCK_API_KEY: DUMMY_KEY } }
}

const messageTexts = (items) => items.flatMap(({ type, content }) => (type === 'message' ? textsOf(content) : []))

/** Each skill as `{ label, path }`. The label is `NAME:`, followed by the description when those are on. */
function listed({ input }) {
  const listing = messageTexts(input).find((text) => text.startsWith('<skills_instructions>'))
  if (!listing) return []
  const rows = beforeLast(afterFirst(listing, '### Available skills\n'), '</skills_instructions>')
  return (rows.match(/[^\n]+/g) ?? []).map((row) => {
    const label = beforeLast(afterFirst(row, '- '), ' (file: ')
    const [alias, ...below] = row.slice(`- ${label} (file: `.length, -1).split('/')
    const [folder] = alias ? afterFirst(listing, `- \`${alias}\` = \``).split('`\n') : ['']
    return { label, path: [folder, ...below].join('/') }
  })
}

/** A name can hold a colon, so the list without descriptions is what says where each name ends. */
async function describedSkills(offered, start, config) {
  if (offered.length === 0) return []
  const { requests } = await start({ ...launch({ ...config, 'features.omit_skill_descriptions': false }), read: null })
  const described = new Map(listed(requests[0]).map(({ path, label }) => [path, label]))
  return offered.map(({ label, path }) => ({
    name: beforeLast(label, ':'),
    description: afterFirst(found(described.get(path), `description of \`${path}\``), label).replace(/^ /, ''),
    path,
  }))
}

/** The text that names the roles is a parameter's description, somewhere in the definitions of the tools. */
function roleList(value) {
  if (typeof value !== 'object' || value === null) return undefined
  return value.agent_type?.description ?? Object.values(value).map(roleList).find(Boolean)
}

function listedRoles(request) {
  const list = roleList(request)
  if (list === undefined) return []
  const entries = [
    ...afterFirst(list, 'Available roles:').matchAll(/\n(.+): (?:\{\n([^]*?)\n\}|no description)(?=\n|$)/gy),
  ]
  found(entries[0], 'entry in its list of roles')
  return entries.map(([, name, text = '']) => ({ name, description: text.replace(FIXED_SETTINGS, '') }))
}

/** The built-in roles are named only beside a role of the user's, so an empty repository needs one to show them. */
const STOCK_FILES = { 'home/.codex/config.toml': '[agents.conformance]\ndescription = "Shows the built-in roles."\n' }

function attachedOnRead({ input }, file) {
  const at = input.findIndex(({ type }) => type === 'custom_tool_call_output')
  const result = textsOf(found(input[at], 'result of the read').output).join('')
  return [afterFile(result, file), ...messageTexts(input.slice(at))].filter(Boolean).join('\n\n')
}

export default {
  npmPackage: '@openai/codex',
  program: '.bin/codex',
  method:
    'Requests of `codex exec`, with plugins off unless the tree has `context`, to a mock Responses API; a second run turns skill descriptions on.',
  api: openAiResponses,
  stockFiles: STOCK_FILES,
  // Codex reads through a shell, which the model reaches from a script.
  readTool(file) {
    const command = { cmd: `cat '${file.replaceAll("'", `'\\''`)}'`, login: false }
    return ['exec', `const { output } = await tools.exec_command(${JSON.stringify(command)}); text(output)`]
  },
  session: ({ prompt, resume, flags }) =>
    launch({ ...CONFIG, 'features.omit_skill_descriptions': false }, [
      ...flags,
      ...(resume ? ['resume', '--last'] : []),
      prompt,
    ]),
  async observe({ sandbox, start, context }) {
    const config = context ? CONFIG : { ...CONFIG, 'features.plugins': false }
    const [opening, afterRead] = (await start(launch(config))).requests
    return {
      preamble: messageTexts(opening.input).find((text) => text.startsWith('# AGENTS.md instructions')) ?? '',
      onRead: afterRead && attachedOnRead(afterRead, sandbox.read),
      skills: await describedSkills(listed(opening), start, config),
      subAgents: context && listedRoles(opening),
    }
  },
}
