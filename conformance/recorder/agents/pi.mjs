import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { decodeXML } from 'entities'
import { afterFile, afterFirst, beforeLast, found, skillEntries, textsOf } from '../cutting.mjs'
import { DUMMY_KEY, MOCK, openAiChat, PROMPT } from '../mock-model.mjs'

// An extension registers this, so that the agent folder of a tree stays as it is.
const PROVIDER = {
  api: 'openai-completions',
  apiKey: DUMMY_KEY,
  baseUrl: `${MOCK.origin}/v1`,
  models: [
    {
      id: 'mock',
      name: 'Mock',
      input: ['text'],
      contextWindow: 2_000_000,
      maxTokens: 1000,
      cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    },
  ],
}

function decidesTrust({ cwd, home, env }) {
  const folder = resolve(cwd, env.PI_CODING_AGENT_DIR?.replace(/^~/, home) || join(home, '.pi/agent'))
  const [trust, settings] = ['trust.json', 'settings.json'].map((name) => join(folder, name))
  return existsSync(trust) || (existsSync(settings) && readFileSync(settings, 'utf8').includes('defaultProjectTrust'))
}

/** Takes the fixed sections off both ends of the system prompt. A `SYSTEM.md` stands where the stock prompt would. */
function sectionsOf(system) {
  const body = beforeLast(system, '\n\n<model>\n')
  const head = body.endsWith('\n</skills>') ? beforeLast(body, '\n\n<skills>\n') : body
  const isStock = head.startsWith('You are a coding assistant running inside pi')
  return {
    guidance: isStock ? afterFirst(head, '\n</docs>').slice('\n\n'.length) : head,
    listing: body.slice(head.length),
  }
}

function attachedOnRead(messages, file) {
  const at = messages.findIndex(({ role }) => role === 'tool')
  found(messages[at], 'result of the read')
  const sinceRead = messages.slice(at).flatMap(({ content }) => textsOf(content))
  return afterFile(sinceRead.join('\n\n'), file)
}

function launch(sandbox, scratch, words) {
  const extension = join(scratch, 'mock-provider.js')
  writeFileSync(extension, `export default function (pi) { pi.registerProvider('mock', ${JSON.stringify(PROVIDER)}) }`)
  const trust = decidesTrust(sandbox) ? [] : ['--approve']
  return {
    args: [...trust, '--offline', '--extension', extension, '--model', 'mock/mock', ...words],
    env: { NODE_COMPILE_CACHE: join(scratch, 'cache') },
  }
}

export default {
  npmPackage: '@earendil-works/pi-coding-agent',
  program: '.bin/pi',
  oldestNode: '22.19',
  method:
    'Requests of `pi --print` to a mock Chat Completions API, in a trusted project unless the tree decides trust.',
  api: openAiChat,
  readTool: (path) => ['read', { path }],
  session: ({ sandbox, scratch, prompt, resume, flags }) =>
    launch(sandbox, scratch, [...flags, ...(resume ? ['--continue'] : []), '--print', prompt]),
  async observe({ sandbox, scratch, start }) {
    const { requests } = await start(launch(sandbox, scratch, ['--no-session', '--print', PROMPT]))
    const [opening, afterRead] = requests.map(({ messages }) => messages)
    const { guidance, listing } = sectionsOf(textsOf(opening[0].content).join(''))
    return {
      preamble: guidance,
      onRead: afterRead && attachedOnRead(afterRead, sandbox.read),
      skills: skillEntries(listing).map(({ name, description, path }) => ({
        name: decodeXML(name),
        description: decodeXML(description),
        path: decodeXML(path),
      })),
    }
  },
}
