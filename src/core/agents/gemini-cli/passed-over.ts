import type { Run } from '../../agent-kit/run'
import { settingIn } from '../../agent-kit/settings-layers'
import type { Verdict } from '../../agent-kit/types'
import { notRead, onRead } from '../../agent-kit/verdicts'
import { isWithin } from '../../disk/paths'
import { code, list } from '../../text/words'
import { rootOf, workspaceOf } from './files'
import { inPersonal } from './places'
import { settingsOf } from './settings'

/** The general reasons know only `GEMINI.md`, while here the names are a setting. */
export function passesOver(run: Run, workspace: readonly string[], spelled: string): Verdict | undefined {
  const { path, place, realCwd } = run
  const { names, trust } = settingsOf(run)
  if (path.dirname(spelled) === inPersonal(run)) return wrongName(run, spelled)
  if (path.dirname(spelled) === run.inHome('.gemini')) {
    return notRead(
      'moved by a variable',
      `\`GEMINI_CLI_HOME\` moves its personal folder to ${run.show(inPersonal(run))}.`,
    )
  }

  const at = place.canonical(spelled)
  // Another agent's personal file, for which the general reason is right.
  if (
    isWithin(path, run.home, at) &&
    /^\.[^.]/.test(path.relative(run.home, at)) &&
    (place.project === run.home || !isWithin(path, place.project, at))
  ) {
    return undefined
  }
  const name = names.find((known) => at.endsWith(path.sep + path.normalize(known)))
  if (name === undefined) return wrongName(run, at)
  const folder = at.slice(0, -path.normalize(name).length - 1) || path.sep
  if (workspaceOf(run, workspace, folder)) {
    if (trust.refusal) return notRead('needs trust', trust.refusal, 'untrusted')
    return onRead(`Gemini CLI attaches it once it reads, lists or changes something in or below ${run.show(folder)}.`)
  }
  if (isWithin(path, folder, realCwd)) {
    const reason = `It is above ${run.show(rootOf(run, realCwd))}, where its search begins. \`context.memoryBoundaryMarkers\` decides that.`
    return notRead('above the project', reason)
  }
  return notRead('not on its way', 'It is outside the working folder and the folders of `context.includeDirectories`.')
}

function wrongName(run: Run, at: string): Verdict {
  const { names, layers } = settingsOf(run)
  const spelling = names.find((name) => name.toLowerCase() === run.path.basename(at).toLowerCase())
  if (spelling)
    return notRead('wrong letter case', `Gemini CLI needs the name spelled exactly ${code(spelling)}.`, 'letter-case')
  const { path } = settingIn(layers, 'context', 'fileName') ?? {}
  const where = path ? ` in ${run.show(path)}` : ''
  return notRead(
    'name not read',
    `Gemini CLI looks for ${list(names.map(code))}, and not for ${run.show(at)}. It takes more names from \`context.fileName\`${where}.`,
  )
}
