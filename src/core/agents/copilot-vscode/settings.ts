import { appDataFolder } from '../../agent-kit/app-data'
import { perRun } from '../../agent-kit/per-run'
import type { Run } from '../../agent-kit/run'
import { readSettings } from '../../agent-kit/settings-file'
import { settingsIn } from '../../agent-kit/settings-layers'
import { parseJsonc } from '../../formats/jsonc'
import type { Parsed } from '../../formats/parsed'
import { code } from '../../text/words'

export const PROJECT_SETTINGS = '.vscode/settings.json'

/** Each with its default. */
export const SWITCHES = {
  'github.copilot.chat.codeGeneration.useInstructionFiles': true,
  'chat.useAgentsMdFile': true,
  'chat.useClaudeMdFile': true,
  'chat.useNestedAgentsMdFiles': false,
  'chat.useCustomizationsInParentRepositories': false,
  'chat.includeReferencedInstructions': false,
  'chat.includeApplyingInstructions': true,
  'chat.useAgentSkills': true,
  'github.copilot.chat.skillTool.enabled': false,
}

export type Switch = keyof typeof SWITCHES

export const EDITIONS = ['Code/User', 'Code - Insiders/User'] as const

/** The default profile of the stable edition, and of Insiders. */
export function profileFolders(run: Run): [stable: string, insiders: string] {
  const { path } = run
  const data = appDataFolder(run.place.machine)
  return [path.join(data, EDITIONS[0]), path.join(data, EDITIONS[1])]
}

export const profileFolder = perRun((run) => {
  const [stable, insiders] = profileFolders(run)
  return !run.files.isFolder(stable) && run.files.isFolder(insiders) ? insiders : stable
})

export const settingsFiles = (run: Run): { personal: string; project: string } => ({
  personal: run.path.join(profileFolder(run), 'settings.json'),
  project: run.path.join(run.cwd, PROJECT_SETTINGS),
})

const parse = (text: string): Parsed<unknown> =>
  parseJsonc(text.replace(/^\uFEFF/, ''), { allowTrailingComma: true, allowEmptyContent: true })

const layersOf = perRun((run) =>
  (['personal', 'project'] as const).map((scope) => {
    const path = settingsFiles(run)[scope]
    const effect = 'What VS Code keeps of it is not known, so this preview uses none of it.'
    return { path, scope, values: readSettings(run, path, parse, effect) }
  }),
)

export interface Setting {
  path: string
  scope: 'personal' | 'project'
  value: unknown
}

/** Each place where it is set. The last one wins. */
export function settingsAt(run: Run, ...keys: string[]): Setting[] {
  return settingsIn(layersOf(run), ...keys)
}

export function isOn(run: Run, key: Switch): boolean {
  const setting = settingsAt(run, key).at(-1)
  return setting ? Boolean(setting.value) : SWITCHES[key]
}

/** A sentence about a switch that is off, or about one folder of a setting. */
export function whyOff(run: Run, ...keys: [key: string, folder?: string]): string {
  const [key, folder] = keys
  const setting = settingsAt(run, key, ...(folder ? [folder] : [])).at(-1)
  const where = setting ? `in ${run.show(setting.path)}` : 'by default'
  return folder ? `${code(key)} turns ${code(folder)} off ${where}.` : `${code(key)} is off ${where}.`
}
