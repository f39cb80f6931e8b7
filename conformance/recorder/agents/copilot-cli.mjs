import { join } from 'node:path'
import { decodeXML } from 'entities'
import { afterFirst, beforeFirst, beforeLast, found, skillEntries, textsOf } from '../cutting.mjs'
import { DUMMY_KEY, MOCK, openAiChat, PROMPT } from '../mock-model.mjs'

const END_OF_TOOLS = '</tools>\n\n'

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
  if (!listing.trimEnd().endsWith('</skill>')) throw new Error('The list of skills is cut short, or has a new form.')
  return skillEntries(listing).map(({ name, description }) => ({
    name,
    description: decodeXML(description),
    path: paths.get(name),
  }))
}

function attachedOnRead(messages, output) {
  if (!lastEvent(output, 'tool.execution_complete').success) throw new Error('The agent could not read the file.')
  const following = messages.slice(messages.findLastIndex(({ role }) => role === 'tool') + 1)
  return following.flatMap(({ content }) => textsOf(content)).join('')
}

export default {
  npmPackage: '@github/copilot',
  program: `@github/copilot-linux-${process.arch}/copilot`,
  method:
    'Requests of `copilot --prompt`, offline, to a mock Chat Completions API; skill paths are from its JSON events.',
  api: openAiChat,
  readTool: (path) => ['view', { path }],
  async observe({ sandbox, scratch, start }) {
    const { requests, output } = await start({
      args: ['--output-format=json', '--trust-folder', '--allow-all-paths', '--prompt', PROMPT],
      env: {
        COPILOT_OFFLINE: 'true',
        COPILOT_AUTO_UPDATE: 'false',
        COPILOT_MODEL: 'mock',
        COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
        COPILOT_PROVIDER_BASE_URL: `${MOCK.origin}/v1`,
        // The program unpacks itself there, which is slow enough to do only once.
        XDG_CACHE_HOME: join(scratch, 'cache'),
      },
      lastOutput: sandbox.read ? 'tool.execution_complete' : 'session.skills_loaded',
    })
    const [opening, afterRead] = requests.map(({ messages }) => messages)
    const system = textsOf(opening[0].content).join('')
    return {
      preamble: beforeLast(afterFirst(system, END_OF_TOOLS), '\n<system_notifications>\n'),
      onRead: afterRead && attachedOnRead(afterRead, output),
      skills: listedSkills(system, output),
    }
  },
}
