import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { decodeXML } from 'entities'
import {
  afterFirst,
  beforeFirst,
  beforeLast,
  found,
  namedEntries,
  skillEntries,
  textsOf,
  toolDescription,
} from '../cutting.mjs'
import { DUMMY_KEY, MOCK, openAiChat, PROMPT } from '../mock-model.mjs'

const END_OF_TOOLS = '</tools>\n\n'
const NAMED_ONLY = 'Additional skills available (invoke by name): '
const CUSTOM_AGENTS = '\n\nUser-provided custom agents:'

function decidesTrust({ home, env }) {
  const config = join(env.COPILOT_HOME ?? join(home, '.copilot'), 'config.json')
  return existsSync(config) && readFileSync(config, 'utf8').includes('trustedFolders')
}

/** The data of the last event of a type that the program printed. The last line may be incomplete. */
function lastEvent(output, type) {
  const lines = output.split('\n').slice(0, -1)
  const line = lines.findLast((text) => text.includes(`"type":"${type}"`))
  return JSON.parse(found(line, `\`${type}\` event`)).data
}

/** The model is told no paths, so those come from the program's own report. */
function listedSkills(system, output) {
  const listing = beforeFirst(afterFirst(system, '<available_skills>\n'), '</available_skills>')
  const paths = new Map(lastEvent(output, 'session.skills_loaded').skills.map(({ name, path }) => [name, path]))
  const [whole, pastBudget] = listing.split(NAMED_ONLY)
  if (!/(^|<\/skill>)\s*$/.test(whole)) throw new Error('The list of skills has a new form.')
  const namedOnly = pastBudget?.trimEnd().split(', ') ?? []
  return [...skillEntries(whole), ...namedOnly.map((name) => ({ name, description: '' }))].map(
    ({ name, description }) => ({
      name,
      description: decodeXML(description),
      path: paths.get(name),
    }),
  )
}

function listedSubAgents(request) {
  const task = toolDescription(request, 'task')
  return task.includes(CUSTOM_AGENTS)
    ? namedEntries(afterFirst(task, CUSTOM_AGENTS), /(?:^|\n)\n- \*\*(.+?)\*\*: /)
    : []
}

function attachedOnRead(messages, output) {
  if (!lastEvent(output, 'tool.execution_complete').success) throw new Error('The agent could not read the file.')
  const following = messages.slice(messages.findLastIndex(({ role }) => role === 'tool') + 1)
  return following.flatMap(({ content }) => textsOf(content)).join('')
}

function launch(sandbox, scratch, words) {
  return {
    args: [
      '--output-format=json',
      ...(decidesTrust(sandbox) || words.includes('--continue') ? [] : ['--trust-folder']),
      '--allow-all-paths',
      ...words,
    ],
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_MODEL: 'mock',
      COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
      COPILOT_PROVIDER_BASE_URL: `${MOCK.origin}/v1`,
      // The program unpacks itself there, which is slow enough to do only once.
      XDG_CACHE_HOME: join(scratch, 'cache'),
    },
  }
}

export default {
  npmPackage: '@github/copilot',
  program: `@github/copilot-linux-${process.arch}/copilot`,
  method:
    'Requests of `copilot --prompt`, offline, to a mock Chat Completions API; skill paths are from its JSON events.',
  api: openAiChat,
  readTool: (path) => ['view', { path }],
  session: ({ sandbox, scratch, prompt, resume, flags }) =>
    launch(sandbox, scratch, [...flags, '--allow-all-tools', ...(resume ? ['--continue'] : []), '--prompt', prompt]),
  async observe({ sandbox, scratch, start, context }) {
    const { requests, output } = await start({
      ...launch(sandbox, scratch, ['--prompt', PROMPT]),
      lastOutput: sandbox.read ? 'tool.execution_complete' : 'session.skills_loaded',
    })
    const [opening, afterRead] = requests.map(({ messages }) => messages)
    const system = textsOf(opening[0].content).join('')
    return {
      preamble: beforeLast(afterFirst(system, END_OF_TOOLS), '\n<system_notifications>\n'),
      onRead: afterRead && attachedOnRead(afterRead, output),
      skills: listedSkills(system, output),
      subAgents: context && listedSubAgents(requests[0]),
    }
  },
}
