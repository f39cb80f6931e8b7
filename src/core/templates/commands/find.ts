import { failed } from '../../agent-kit/verdicts'
import { Failure } from '../../disk/disk'
import type { Files } from '../../disk/files'
import { findRepository } from '../../disk/git'
import { ancestors, slashRelative } from '../../disk/paths'
import { code } from '../../text/words'
import { plainText, TASKS, type Commands, type Manifest, type ProjectTask, type Surroundings } from './manifest'
import { packageJson } from './package-json'
import { pyproject } from './pyproject'
import { justfile, makefile } from './task-runners'
import { cargoToml, goMod } from './toolchains'

// A task runner comes first, since its targets usually wrap the other tools.
const MANIFESTS = [justfile, makefile, packageJson, cargoToml, goMod, pyproject]

export interface FoundCommands {
  /** `source` is the manifest's path from the folder that was asked about. */
  commands: Partial<Record<ProjectTask, { command: string; source: string }>>
  /** Sentences about the manifests that could not be used. */
  problems: string[]
}

/** The commands of the nearest folder that has a manifest, up to the top of the repository. */
export function findCommands(files: Files, start: string): FoundCommands {
  const { path } = files
  const from = files.realPathSoFar(start)
  const above = ancestors(path, from)
  const top = findRepository(files, above.find((folder) => files.isFolder(folder)) ?? from)?.top
  const folders = top === undefined ? above : above.slice(0, above.indexOf(top) + 1)
  const found: FoundCommands = { commands: {}, problems: [] }
  for (const [index, folder] of folders.entries()) {
    const present = MANIFESTS.flatMap((manifest) => {
      const at = manifest.names.map((name) => path.join(folder, name)).find((each) => files.isPresent(each))
      return at ? { manifest, at } : []
    })
    for (const { manifest, at } of present) {
      const source = slashRelative(path, from, at)
      const commands = read(manifest, at, { files, folder, upward: folders.slice(index) })
      if (typeof commands === 'string') found.problems.push(`${code(source)} gave no commands. ${commands}`)
      else for (const task of TASKS) if (commands[task]) found.commands[task] ??= { command: commands[task], source }
    }
    if (present.length > 0) break
  }
  return found
}

/** A manifest's commands, or a sentence that says what is wrong with it. */
function read(manifest: Manifest, at: string, around: Surroundings): Commands | string {
  const file = around.files.open(at)
  if (file instanceof Failure) return failed(file).reason
  if (file.text.includes('\0')) return 'It is not UTF-8 text.'
  const { value, error } = manifest.commands(plainText(file.text), around)
  return error === undefined ? value : `It does not parse: ${error.replace(/\s+/g, ' ')}.`
}
