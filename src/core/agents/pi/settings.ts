import { walkUp } from '../../agent-kit/guidance-steps'
import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { readSettings } from '../../agent-kit/settings-file'
import { Failure } from '../../disk/disk'
import { expandHome } from '../../disk/paths'
import { isRecord, parseJson, valueAt } from '../../formats/json'
import type { Parsed } from '../../formats/parsed'
import { perContents } from '../../text/source-file'

export const jsonOf = perContents(({ text }) => parseJson(text.replace(/^\uFEFF/, '')))

const answersOf = perContents((file): Parsed<unknown> => {
  const parsed = jsonOf(file)
  const isAnswer = (value: unknown): boolean => value === null || typeof value === 'boolean'
  if (parsed.error !== undefined || (isRecord(parsed.value) && Object.values(parsed.value).every(isAnswer)))
    return parsed
  return { error: 'it must map each path to `true`, `false` or `null`' }
})

export function agentFolder(run: Run): string {
  const moved = run.env.PI_CODING_AGENT_DIR
  return moved ? run.path.resolve(run.realCwd, expandHome(run.path, run.home, moved)) : run.inHome('.pi', 'agent')
}

export function projectFolder(run: Run): string {
  return run.path.join(run.realCwd, '.pi')
}

export function settingsFile(run: Run, folder: string): string {
  return run.path.join(folder, 'settings.json')
}

export function settingsIn(run: Run, folder: string): unknown {
  const file = run.read(settingsFile(run, folder), { role: 'settings' })
  return file && readSettings(run, file.path, () => jsonOf(file), 'pi carries on without these settings.')
}

/** What a file holds that pi does not read. It does not become a source. */
export function peekJson(run: Run, at: string): unknown {
  const file = run.files.open(at)
  return file instanceof Failure ? undefined : jsonOf(file).value
}

/** The project folder or the agent folder, with its settings. */
export interface Layer {
  folder: string
  settings: string
  values: unknown
  scope: 'personal' | 'project'
  /** Why it does not count. */
  untrusted?: string
}

/** The project's, if it has anything that runs or names a package, and then the personal one. */
export const layersOf = perRun((run: Run): Layer[] => {
  function layer(folder: string, scope: Layer['scope'], why?: string): Layer {
    const settings = settingsFile(run, folder)
    if (why === undefined) return { folder, settings, scope, values: settingsIn(run, folder) }
    return {
      folder,
      settings,
      scope,
      values: peekJson(run, settings),
      untrusted: `pi uses it only in a trusted folder. ${why}`,
    }
  }
  const [project, own] = [projectFolder(run), agentFolder(run)]
  const has = (name: string): boolean => run.files.exists(run.path.join(project, name))
  const isUsed = project !== own && ['settings.json', 'extensions', 'mcp.json'].some(has)
  return [...(isUsed ? [layer(project, 'project', distrust(run))] : []), layer(own, 'personal')]
})

/** Why the project is not trusted, or undefined if it is. Ask only when it holds something that needs trust. */
export function distrust(run: Run): string | undefined {
  const store = run.path.join(agentFolder(run), 'trust.json')
  const file = run.read(store, { role: 'settings' })
  const effect = 'pi stops with an error. This preview shows what it would send without that file.'
  const answers = file && readSettings(run, store, () => answersOf(file), effect)
  for (const folder of walkUp(run, run.realCwd)) {
    const answer = valueAt(answers, keyFor(run, answers, folder))
    if (answer === true) return undefined
    if (answer === false) return `${run.show(store)} marks ${run.show(folder)} as not trusted.`
  }

  const standing = valueAt(settingsIn(run, agentFolder(run)), 'defaultProjectTrust')
  if (standing === 'never') {
    return `\`defaultProjectTrust\` is \`never\` in ${run.show(settingsFile(run, agentFolder(run)))}.`
  }
  if (standing !== 'always') {
    run.warn(
      'pi will ask whether to trust this folder, and this preview assumes Yes. After No, or in an unattended run without `--approve`, it leaves out `.pi` and the project’s skills.',
    )
  }
  return undefined
}

function keyFor(run: Run, answers: unknown, folder: string): string {
  if (run.platform !== 'win32' || !isRecord(answers)) return folder
  return Object.keys(answers).find((key) => key.toLowerCase() === folder.toLowerCase()) ?? folder
}
