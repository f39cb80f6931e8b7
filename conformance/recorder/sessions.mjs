// Plays a tree's sessions to their end, and collects the transcripts that the agent wrote.
import { randomUUID } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { delimiter, dirname, join, relative } from 'node:path'
import { exchangeInIsolation } from './isolation.mjs'
import { PROMPT } from './mock-model.mjs'

/** Where each agent was seen to keep them. This is on purpose not taken from Foreword's own readers. */
const TRANSCRIPT = {
  'claude-code': /\/projects\/.*\.jsonl$/,
  codex: /\/sessions\/.*\.jsonl$/,
  'copilot-cli': /\/session-state\/.*\/events\.jsonl$/,
  'gemini-cli': /\/tmp\/[^/]+\/chats\/.*\.jsonl$/,
  pi: /\/sessions\/.*\.jsonl$/,
}

/** Links are not followed, since a tree may hold a loop of them. */
function filesBelow(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name)
    if (entry.isDirectory()) return filesBelow(path)
    return entry.isFile() ? path : []
  })
}

/** Resolves to the text of each transcript as the agent wrote it, by its path in the sandbox. */
export async function playSessions({ id, driver, program, scratch }, sandbox, starts = [{}]) {
  const PATH = [dirname(process.execPath), sandbox.env.PATH].join(delimiter)
  for (const start of starts) {
    const rooted = JSON.parse(JSON.stringify(start).replaceAll('$ROOT', sandbox.root))
    const { prompt = PROMPT, calls = [], flags = [], resume = false } = rooted
    const { args, env, terminal } = driver.session({ sandbox, scratch, prompt, resume, flags })
    if (terminal) throw new Error('This tree needs a terminal, where a session has no end.')
    const newId = () => randomUUID().slice(0, 8)
    await exchangeInIsolation({
      command: [program, ...args],
      cwd: sandbox.cwd,
      env: { TMPDIR: scratch, ...env, ...sandbox.env, PATH },
      endpoint: driver.api.endpoint,
      replies: calls.map(([name, input]) => driver.api.toolCall(name, input, newId())),
      otherwise: driver.api.lastWord(newId()),
      untilExit: true,
    })
  }
  const paths = filesBelow(sandbox.root).map((path) => relative(sandbox.root, path))
  const written = paths.filter((path) => TRANSCRIPT[id].test(path)).sort()
  if (written.length === 0) throw new Error('The agent wrote no transcript.')
  return Object.fromEntries(written.map((path) => [path, readFileSync(sandbox.path(path), 'utf8')]))
}
