// The hooks whose output reaches the first request.
import { hooksIn, program, type Extra, type Hook, type NotRun } from '../../agent-kit/extras'
import type { Run } from '../../agent-kit/run'
import { firstFew } from './limits'
import { declaredInPlugins, type Declared } from './plugins/declared'
import { settingsOf } from './settings'

const EVENTS = ['SessionStart', 'UserPromptSubmit']

export function hooks(run: Run): Extra[] {
  const settings = settingsOf(run)
  const inSettings = settings
    .getAll('hooks')
    .map(({ path, value }): Declared => ({ origin: { path, scope: settings.scopeOf(path) }, map: value }))
  const all = [...inSettings, ...declaredInPlugins(run, 'hooks')].flatMap(({ origin, map }) =>
    hooksIn(map, EVENTS)
      .filter(({ handler }) => typeof handler.type === 'string')
      .map((hook) => ({ origin, hook })),
  )
  const off = settings.get('disableAllHooks')
  const firstFiles = new Map<string, string>()

  function whyNotRun({ event, matcher, handler }: Hook, { path, plugin }: Declared['origin']): NotRun {
    if (off?.value === true) return { state: 'disabled', reason: `${run.show(off.path)} sets \`disableAllHooks\`.` }
    if (event === 'SessionStart' && !matchesStartup(run, matcher)) {
      return { state: 'skipped', reason: 'Its `matcher` does not match `startup`, so a new session does not run it.' }
    }
    if (plugin !== undefined || typeof handler.command !== 'string') return undefined
    const key = `${event} ${handler.command}`
    const first = firstFiles.get(key)
    if (first) return { state: 'shadowed', reason: `${run.show(first)} has the same command, which runs once.` }
    firstFiles.set(key, path)
    return undefined
  }

  return firstFew(run, 'hooks', all).map(({ origin, hook }) => {
    if (settings.managedFiles.includes(origin.path)) run.warn('Hooks in managed settings were not observed.')
    return program('hook', hook.event, origin, whyNotRun(hook, origin))
  })
}

function matchesStartup(run: Run, matcher = ''): boolean {
  if (matcher === '' || matcher === '*') return true
  if (/^[\w|]+$/.test(matcher)) return matcher.split('|').includes('startup')
  // A long pattern, or one that repeats a group, could take for ever.
  if (matcher.length > 48 || /\)[*+]|\{/.test(matcher)) {
    run.warn('Foreword does not try a hook’s complex `matcher`, and assumes that it matches.')
    return true
  }
  try {
    return new RegExp(matcher).test('startup')
  } catch {
    return false
  }
}
