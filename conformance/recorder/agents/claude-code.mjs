import { afterFirst, beforeLast, found, textsOf } from '../cutting.mjs'
import { anthropicMessages, DUMMY_KEY, MOCK, PROMPT } from '../mock-model.mjs'

const ENV = {
  ANTHROPIC_API_KEY: DUMMY_KEY,
  ANTHROPIC_BASE_URL: MOCK.origin,
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
}
const ENTRY = 'Contents of /'
const HOOK = 'tool.call hook additional context: '
const LISTING = 'skills are available for use with the Skill tool:\n\n'
const SUB_AGENTS = 'Available agent types for the Agent tool:\n'
const STYLE = '# Output Style: '
const AFTER_STYLE = /\n<\/system-reminder>|\n\n(?:# Language\n|The following deferred tools |Available agent types )/

/** Each text that holds entries is a reminder or a hook's context. The entries run from the first one to its end. */
function entriesIn(messages) {
  return messages
    .flatMap(({ content }) => textsOf(content))
    .filter((text) => text.includes(ENTRY))
    .map((text) => ENTRY + afterFirst(text.startsWith(HOOK) ? text : beforeLast(text, '\n</system-reminder>'), ENTRY))
    .join('\n\n')
}

function attachedOnRead(messages) {
  const isResult = (part) => part.type === 'tool_result'
  const at = messages.findIndex(({ content }) => Array.isArray(content) && content.some(isResult))
  const result = found(messages[at], 'result of the read').content.find(isResult)
  if (result.is_error) throw new Error(`The agent could not read the file: ${JSON.stringify(result.content)}`)
  return entriesIn([result, ...messages.slice(at)])
}

/** A description can run over many lines, so it is the list of tools that ends an entry. */
function listedSubAgents(all) {
  const entries = [...afterFirst(all, SUB_AGENTS).matchAll(/- (.+?): ([^]*?) \(Tools: .*\)(?:\n|$)/gy)]
  found(entries[0], 'entry in its list of sub-agents')
  return entries.map(([, name, description]) => ({ name, description }))
}

function outputStyle(all) {
  if (!all.includes(STYLE)) return ''
  const rest = afterFirst(all, STYLE)
  return STYLE + rest.slice(0, found(AFTER_STYLE.exec(rest), 'end to its output style').index)
}

function listedSkills(all) {
  const [list] = afterFirst(all, LISTING).split(/\n\n|\n<\/system-reminder>/)
  // A built-in description can run over several lines.
  return list.split(/\n(?=- )/).map((line) => {
    const [label, ...description] = line.slice('- '.length).split(': ')
    // A name from the front matter follows the real one in brackets.
    return { name: label.replace(/ \(\S+\)$/, ''), description: description.join(': ') }
  })
}

export default {
  npmPackage: '@anthropic-ai/claude-code',
  program: `@anthropic-ai/claude-code-linux-${process.arch}/claude`,
  method: 'Requests of `claude --print`, with its default model, to a mock Messages API.',
  api: anthropicMessages,
  readTool: (file) => ['Read', { file_path: file }],
  session: ({ prompt, resume, flags }) => ({
    args: [...flags, ...(resume ? ['--continue'] : []), '--print', prompt],
    env: ENV,
  }),
  async observe({ start, context }) {
    const { requests } = await start({
      args: ['--print', PROMPT],
      env: ENV,
    })
    const [opening, afterRead] = requests.map(({ messages }) => messages)
    const all = opening.flatMap(({ content }) => textsOf(content)).join('\n\n')
    return {
      preamble: entriesIn(opening),
      onRead: afterRead && attachedOnRead(afterRead),
      skills: listedSkills(all),
      ...(context && { subAgents: listedSubAgents(all), outputStyle: outputStyle(all) }),
    }
  },
}
