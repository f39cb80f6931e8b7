import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { applyEdits, modify } from 'jsonc-parser'
import { afterFirst, beforeLast, found, skillEntries, taggedEntries, textsOf } from '../cutting.mjs'
import { DUMMY_KEY, geminiContent, MOCK, PROMPT } from '../mock-model.mjs'

/** No flag chooses how to sign in, so that one key joins the tree's personal settings. The rest of the file stays. */
function signInWithKey(personal) {
  const file = join(personal, 'settings.json')
  const text = existsSync(file) ? readFileSync(file, 'utf8') : '{}'
  mkdirSync(personal, { recursive: true })
  writeFileSync(file, applyEdits(text, modify(text, ['security', 'auth', 'selectedType'], 'gemini-api-key', {})))
}

/** The stretch from the line `first` through `last`, or nothing if there is no such line. */
function stretch(text, first, last) {
  return text.includes(`\n${first}\n`) ? `${first}\n${beforeLast(afterFirst(text, `\n${first}\n`), last)}${last}` : ''
}

function listedSubAgents(system) {
  const list = stretch(system, '<available_subagents>', '</available_subagents>')
  return taggedEntries(list, 'subagent', { name: 'name', description: 'description' })
}

function attachedOnRead({ contents }) {
  const result = contents.flatMap(({ parts }) => parts).findLast((part) => part.functionResponse)
  const output = found(result?.functionResponse.response.output, 'result of the read')
  return stretch(output, '--- Newly Discovered Project Context ---', '--- End Project Context ---')
}

function launch(sandbox, scratch, prompt, flags = []) {
  const personal = join(sandbox.env.GEMINI_CLI_HOME ?? sandbox.home, '.gemini')
  signInWithKey(personal)
  // Only an interactive session starts in an untrusted folder.
  const terminal = existsSync(join(personal, 'trustedFolders.json'))
  return {
    // Naming a model spares the request that would choose one.
    args: [...flags, '--model', 'gemini-3.1-pro-preview', terminal ? '--prompt-interactive' : '--prompt', prompt],
    env: {
      GEMINI_API_KEY: DUMMY_KEY,
      GOOGLE_GEMINI_BASE_URL: MOCK.origin,
      GEMINI_CLI_NO_RELAUNCH: 'true',
      GEMINI_FORCE_FILE_STORAGE: 'true',
      NODE_COMPILE_CACHE: join(scratch, 'cache'),
      ...(terminal ? { TERM: 'xterm-256color' } : { GEMINI_CLI_TRUST_WORKSPACE: 'true' }),
    },
    terminal,
  }
}

export default {
  npmPackage: '@google/gemini-cli',
  program: '.bin/gemini',
  oldestNode: '22',
  method: 'Requests of `gemini` to a mock Gemini API, in a trusted folder unless the tree has a `trustedFolders.json`.',
  api: geminiContent,
  readTool: (file) => ['read_file', { file_path: file }],
  session: ({ sandbox, scratch, prompt, resume, flags }) =>
    launch(sandbox, scratch, prompt, [...flags, ...(resume ? ['--resume', 'latest'] : [])]),
  async observe({ sandbox, scratch, start, context }) {
    const { requests } = await start(launch(sandbox, scratch, PROMPT))
    const [opening, afterRead] = requests
    const system = textsOf(opening.systemInstruction.parts).join('')
    const session = afterFirst(textsOf(opening.contents[0].parts).join(''), '<session_context>')
    const pieces = [system, session].map((text) => stretch(text, '<loaded_context>', '</loaded_context>'))
    return {
      preamble: pieces.filter(Boolean).join('\n\n'),
      onRead: afterRead && attachedOnRead(afterRead),
      skills: skillEntries(stretch(system, '<available_skills>', '</available_skills>')),
      subAgents: context && listedSubAgents(system),
    }
  },
}
