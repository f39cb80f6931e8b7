// `GEMINI_SYSTEM_MD` puts a file in the place of the built-in prompt, which holds the lists of skills and sub-agents.
import type { Extra } from '../../agent-kit/extras'
import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { isOverlong } from '../../agent-kit/settings-list'
import { unquote } from '../../agent-kit/skill-steps'
import { expandHome, isWithin } from '../../disk/paths'
import { code } from '../../text/words'
import { settingsOf } from './settings'
import { relyOn } from './trust'

export const basePrompt = perRun((run): Extra | undefined => {
  const { path, files, realCwd } = run
  const value = run.env.GEMINI_SYSTEM_MD ?? inEnvFile(run) ?? ''
  const isPath = !/^(|0|1|true|false)$/i.test(value) && !isOverlong(value)
  const at = path.resolve(realCwd, isPath ? expandHome(path, run.home, value) : '.gemini/system.md')
  const scope = isWithin(path, run.place.project, at) ? 'project' : 'personal'
  const extra = { kind: 'setting', name: 'system prompt', path: at, scope } as const
  if (!isPath && !/^(1|true)$/i.test(value)) {
    const reason = 'Gemini CLI uses it only with `GEMINI_SYSTEM_MD=1`, in the environment or a trusted `.gemini/.env`.'
    return files.isFile(at) ? { ...extra, state: 'disabled', reason } : undefined
  }
  const text = files.text(at)
  if (text === undefined) {
    const reason = `\`GEMINI_SYSTEM_MD\` asks for ${run.show(at)}, which cannot be read.`
    run.warn(`${reason} This preview goes on with the built-in prompt.`)
    return { ...extra, state: 'rejected', reason }
  }
  const reason = '`GEMINI_SYSTEM_MD` puts it in the place of the built-in prompt. Its placeholders are shown unfilled.'
  return { ...extra, state: 'sent', reason, entry: text.replace(/\n{3,}/g, '\n\n'), replacesPrompt: true }
})

/** Why the model gets no such list, if it does not. */
export function whyUnlisted(run: Run, list: 'AgentSkills' | 'SubAgents'): string | undefined {
  const { path, entry } = basePrompt(run) ?? {}
  const placeholder = `\${${list}}`
  if (path === undefined || entry === undefined || entry.includes(placeholder)) return undefined
  return `${run.show(path)} replaces the built-in prompt and has no ${code(placeholder)}, so this list is not sent.`
}

/** The file holds keys, so it does not become a source, and only this variable is taken from it. */
function inEnvFile(run: Run): string | undefined {
  const { trust } = settingsOf(run)
  const text = trust.refusal ? '' : (run.files.text(run.path.join(run.realCwd, '.gemini', '.env')) ?? '')
  const lines = text.matchAll(/^[ \t\uFEFF]*(?:export +)?GEMINI_SYSTEM_MD *= *("[^"\n]*"|'[^'\n]*'|[^#\n]*)/gm)
  const value = [...lines].at(-1)?.[1]
  if (value === undefined) return undefined
  relyOn(run, trust)
  return unquote(value.trim())
}
