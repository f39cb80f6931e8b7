// Where an action may write, going by what the user asked for.
import { relative, sep } from 'node:path'
import { PERSONAL } from '../../../shared/projects'

const PERSONAL_FOLDERS = ['.claude', '.codex', '.gemini', '.agents', '.config', '.opencode', 'dotfiles']

/** The project that a path lies in, or else all personal folders. The user's own links may lead to the checkout. */
export function foldersOf(world, ...paths) {
  return paths.flatMap((path) => {
    const [top] = relative(world.host.home, path).split(sep)
    if (path !== PERSONAL && !PERSONAL_FOLDERS.includes(top) && top !== 'checkout')
      return top === 'private' ? [] : world.at(top)
    return [...PERSONAL_FOLDERS, 'checkout'].map((name) => world.at(name))
  })
}

/** A personal setting that names a skill follows it through a rename or a move. */
export function switchesOf(world, { name }) {
  const own = foldersOf(world, PERSONAL)
  const isSettings = (path) => /\.(json|toml)$/.test(path) && own.some((folder) => path.startsWith(folder + sep))
  return [...world.disk()].flatMap(([path, { bytes }]) => (isSettings(path) && bytes?.includes(name) ? path : []))
}
