// Aiming the `@path` lines of a file anew.
import { expandHome, isWithin, slashRelative } from '../disk/paths'
import type { Place } from '../disk/place'
import { CODE_OR_MENTION } from '../projects/imports'

/** An import may also be written `@[label](path)`. */
const CODE_OR_INCLUDE =
  /^ {0,3}(`{3}|~{3})[^]*?(?:^ {0,3}\1|(?![^]))|`[^`\n]*`|(@\[[^\]\n]{0,200}\])\(([^)\n]{1,1024})\)/gm

interface Aiming {
  /** The folders that a relative path may start from, the likeliest first. Agents differ over a file that is linked. */
  bases: readonly string[]
  /** The folder that the file will be in, if it moves. */
  newBase?: string
  /** Where an imported file will be. */
  placeOf: (imported: string) => string
}

/** The text with each import leading to where its file will be. Each keeps its style: relative, from `~`, or absolute. */
export function withImportsAimed(place: Place, text: string, aiming: Aiming): string {
  const withIncludes = text.replace(CODE_OR_INCLUDE, (whole, _fence, label: string | undefined, written: string) => {
    const aimed = label && aimedAnew(place, written.trim(), aiming)
    return aimed ? `${label}(${aimed})` : whole
  })
  return withIncludes.replace(CODE_OR_MENTION, (whole, _fence, mention: string | undefined) => {
    if (mention === undefined || mention.length > 4096) return whole
    const written = mention.replace(/[.,;:!?)\]}]{1,8}$/, '')
    const aimed = aimedAnew(place, written.replaceAll('\\ ', ' '), aiming)
    return aimed === undefined ? whole : `@${aimed.replaceAll(' ', '\\ ')}${mention.slice(written.length)}`
  })
}

function aimedAnew(place: Place, written: string, { bases, newBase, placeOf }: Aiming): string | undefined {
  const { files, path } = place
  const { home } = place.machine
  // On Windows, even a look at `//host/share` makes a connection.
  if (/^[/\\]{2}/.test(written)) return undefined
  const expanded = expandHome(path, home, written)
  const base = bases.find((folder) => files.isFile(path.resolve(folder, expanded)))
  if (base === undefined) return undefined
  const old = path.resolve(base, expanded)
  const target = placeOf(old)
  if (path.resolve(newBase ?? base, expanded) === target) return undefined
  if (written.startsWith('~') && isWithin(path, home, target)) return `~/${slashRelative(path, home, target)}`
  if (path.isAbsolute(expanded)) return target.replaceAll(path.sep, '/')
  const relative = slashRelative(path, newBase ?? base, target)
  const isPlain = relative.startsWith('../') || (/^[A-Za-z].*[./]/.test(relative) && !written.startsWith('./'))
  return isPlain ? relative : `./${relative}`
}
