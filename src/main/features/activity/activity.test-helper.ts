import { appendFileSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { engineOn } from '../../engine/engine.test-helper'
import { sandboxWith } from '../../sandbox.test-helper'
import { transcript } from '../../../../e2e/transcripts.mjs'

/** An engine over a home folder with the repository `shop`, and ways to leave Codex's transcripts there. */
export function homeWith(files = {}, options = {}) {
  const sandbox = sandboxWith({
    'home/shop/.git/HEAD': 'ref: refs/heads/main\n',
    'home/shop/.git/objects': { dir: true },
    'home/shop/.git/refs': { dir: true },
    'home/shop/AGENTS.md': 'Use pnpm.',
    'home/.codex/sessions': { dir: true },
    ...files,
  })
  const engine = engineOn(sandbox, ['codex'], options)
  const shop = sandbox.path('home/shop')
  let runs = 0

  /** File times are coarse, so it keeps its distance from what is written before and after. */
  async function ran(facts = {}, ...more) {
    await setTimeout(20)
    const file = sandbox.path(`home/.codex/sessions/2027/01/01/rollout-${++runs}.jsonl`)
    mkdirSync(dirname(file), { recursive: true })
    const start = transcript({ id: `run-${runs}`, cwd: shop, time: Date.now(), sent: 'Use pnpm.', ...facts })
    appendFileSync(file, start + more.join(''))
    await setTimeout(20)
    return file
  }
  async function read() {
    await engine.call('activity.consent', { isGiven: true })
    return engine.call('activity.read', {})
  }
  const runsNow = () => read().then(async () => (await engine.call('activity.runs', { limit: 100 })).runs)
  const useNow = (filter = {}) => read().then(() => engine.call('activity.use', filter))
  /** The text of every file in the data folder. */
  const stored = () =>
    readdirSync(sandbox.path('data'), { recursive: true })
      .map((name) => join(sandbox.path('data'), name))
      .flatMap((at) => (statSync(at, { throwIfNoEntry: false })?.isFile() ? readFileSync(at, 'latin1') : []))
      .join('\n')
  return { ...engine, sandbox, shop, ran, read, runsNow, useNow, stored }
}
