import { decodeXML } from 'entities'
import { afterFirst, beforeLast, found, namedEntries, skillEntries, textsOf, toolDescription } from '../cutting.mjs'
import { DUMMY_KEY, MOCK, openAiChat, PROMPT } from '../mock-model.mjs'

const SKILLS_SECTION = '\nSkills provide specialized instructions and workflows for specific tasks.'
const SUB_AGENTS = 'Available agent types and the tools they have access to:'
const CONFIG = {
  enabled_providers: ['mock'],
  provider: {
    mock: {
      npm: '@ai-sdk/openai-compatible',
      models: { mock: {} },
      options: { apiKey: DUMMY_KEY, baseURL: `${MOCK.origin}/v1` },
    },
  },
  snapshot: false,
  lsp: false,
}

/** Skills with one name race each other. Where the log shows that, only what does not depend on the winner is kept. */
function withoutChance(skills, log) {
  const contested = log
    .split('\n')
    .filter((line) => line.includes('duplicate skill name') && !line.includes('<built-in>'))
    .map((line) => beforeLast(afterFirst(line, ' name='), ' existing=').replace(/^"(.*)"$/, '$1'))
  if (contested.length === 0) return skills
  return skills.map(({ name, description }) => ({ name, ...(!contested.includes(name) && { description }) }))
}

function listedSubAgents(request) {
  const task = toolDescription(request, 'task')
  return task === '' ? [] : namedEntries(afterFirst(task, SUB_AGENTS).replace(/^\n$/, ''), /\n- (.+?): /)
}

function attachedOnRead(messages) {
  const result = messages.findLast(({ role }) => role === 'tool')
  return afterFirst(found(result, 'result of the read').content, '\n</content>').replace(/^\n\n/, '')
}

export default {
  npmPackage: 'opencode-ai',
  program: `opencode-linux-${process.arch}/bin/opencode`,
  method:
    'Requests of `opencode run` to a mock Chat Completions API; where skills share a name the winner varies, so paths and those descriptions are left out.',
  api: openAiChat,
  readTool: (filePath) => ['read', { filePath }],
  async observe({ start, context }) {
    const { requests, output } = await start({
      // With a title given, the model is not asked for one.
      args: ['run', '--model=mock/mock', '--title=Conformance', '--print-logs', PROMPT],
      env: {
        OPENCODE_CONFIG_CONTENT: JSON.stringify(CONFIG),
        OPENCODE_DISABLE_AUTOUPDATE: 'true',
        OPENCODE_DISABLE_DEFAULT_PLUGINS: 'true',
        OPENCODE_DISABLE_MODELS_FETCH: 'true',
        npm_config_offline: 'true',
      },
    })
    const [opening, afterRead] = requests.map(({ messages }) => messages)
    const system = opening.flatMap(({ role, content }) => (role === 'system' ? textsOf(content) : [])).join('\n')
    const rest = afterFirst(system, '\n</env>')
    // The section is absent when all skills are denied.
    const guidance = rest.includes(SKILLS_SECTION) ? beforeLast(rest, SKILLS_SECTION) : rest
    const skills = skillEntries(rest.slice(guidance.length)).map((skill) => ({ ...skill, path: decodeXML(skill.path) }))
    return {
      preamble: guidance.slice('\n'.length),
      onRead: afterRead && attachedOnRead(afterRead),
      skills: withoutChance(skills, output),
      subAgents: context && listedSubAgents(requests[0]),
    }
  },
}
