import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { afterFirst, beforeFirst, found, textsOf, toolDescription } from '../cutting.mjs'
import { DUMMY_KEY, MOCK, openAiChat, PROMPT } from '../mock-model.mjs'

const LAST_STOCK_WORDS = 'when such a switch happened.'
const PROVIDER = 'openai-compatible'
// In any other mode the work is handed to a daemon.
const ENV = { CLINE_SESSION_BACKEND_MODE: 'local' }
const ACT = { args: ['--act', PROMPT], env: ENV }

function signIn({ cwd, home, env }) {
  const data = resolve(cwd, env.CLINE_DATA_DIR ?? join(env.CLINE_DIR ?? join(home, '.cline'), 'data'))
  const account = {
    tokenSource: 'manual',
    updatedAt: new Date(0).toISOString(),
    settings: { provider: PROVIDER, model: 'mock', baseUrl: `${MOCK.origin}/v1`, apiKey: DUMMY_KEY },
  }
  mkdirSync(join(data, 'settings'), { recursive: true })
  writeFileSync(
    join(data, 'settings/providers.json'),
    JSON.stringify({ version: 1, lastUsedProvider: PROVIDER, providers: { [PROVIDER]: account } }),
  )
}

const guidanceOf = ({ messages }) =>
  afterFirst(textsOf(messages[0].content).join(''), LAST_STOCK_WORDS).slice('\n\n'.length)

/** All that the second request has gained, apart from the model's call and the file's numbered lines. */
function attachedOnRead(opening, afterRead, file) {
  const [result, ...later] = afterRead.messages.slice(opening.messages.length + 1)
  const [read] = JSON.parse(found(result, 'result of the read').content)
  const lines = found(read.success ? read.result : undefined, 'text of the file').replace(/^ *\d+ \| ?/gm, '')
  return [
    guidanceOf(afterRead) === guidanceOf(opening) ? '' : guidanceOf(afterRead),
    afterFirst(lines, readFileSync(file, 'utf8').trimEnd()).trim(),
    ...later.flatMap(({ content }) => textsOf(content)),
  ].join('')
}

/** A skill of a plugin tells its folder when it is loaded. For any other, the inventory has the file. */
function skillBehind(name, answer, inventory) {
  const text = afterFirst(answer, '<command-instructions>\n')
  const root = /^<skill-root>(.*)<\/skill-root>$/m.exec(beforeFirst(answer, '<command-instructions>'))?.[1]
  if (root) {
    return { name, description: beforeFirst(afterFirst(text, 'Description: '), '\n\n'), path: join(root, 'SKILL.md') }
  }
  const listed = inventory.find((skill) => skill.name.toLowerCase() === name.toLowerCase())
  const { description = '', instructions, path } = found(listed, `file for the skill ${name}`)
  const whole = `${description && `Description: ${description}\n\n`}${instructions}\n</command-instructions>`
  const [beforeCut] = text.split(/\n\n\.\.\.\[truncated \d+ chars\]/)
  if (!whole.startsWith(beforeCut)) throw new Error(`The skill ${name} was loaded with other text than ${path} has.`)
  return { name, description, path }
}

/** The listing has only names, so two more starts load each skill and ask for the inventory. */
async function skillsOf(opening, start) {
  const tool = toolDescription(opening, 'skills')
  if (tool === '') return []
  const names = afterFirst(tool, ' Available skills: ').replace(/\.$/, '').split(', ')
  const { requests } = await start({
    ...ACT,
    replies: [openAiChat.toolCalls(names.map((skill) => ['skills', { skill }]))],
  })
  const answers = requests[1].messages.filter(({ role }) => role === 'tool')
  const { output } = await start({ args: ['config', 'skills', '--json'], env: ENV, untilExit: true })
  const inventory = JSON.parse(output)
  return names.map((name, at) => {
    const answer = answers.find(({ tool_call_id: id }) => id === `call_${at + 1}`)
    return skillBehind(name, found(answer, `text of the skill ${name}`).content, inventory)
  })
}

export default {
  npmPackage: 'cline',
  program: `@cline/cli-linux-${process.arch}/bin/cline`,
  method:
    'Requests of `cline --act` to a mock Chat Completions API, which loads every skill; paths are from `cline config skills`.',
  api: openAiChat,
  readTool: (path) => ['read_files', { files: [{ path }] }],
  async observe({ sandbox, start }) {
    signIn(sandbox)
    const [opening, afterRead] = (await start(ACT)).requests
    return {
      preamble: guidanceOf(opening),
      onRead: afterRead && attachedOnRead(opening, afterRead, sandbox.read),
      skills: await skillsOf(opening, start),
    }
  },
}
