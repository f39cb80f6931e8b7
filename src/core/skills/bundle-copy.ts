// Putting a skill's files in another folder.
import { InputError } from '../base/input-error'
import { contentsAt, replacing } from '../changes/change'
import { filesAfter, type Plan } from '../changes/plan'
import { ABSENT, changesNothing, type Write } from '../disk/contents'
import { Failure } from '../disk/disk'
import type { Files } from '../disk/files'
import { entryAt } from '../disk/links'
import { isWithin } from '../disk/paths'
import { code } from '../text/words'
import { bundleIn, namesIn, type Bundle } from './bundle'

export class UnsoundCopy extends InputError {}

/** Makes a folder hold exactly this bundle. */
export function filling(files: Files, folder: string, bundle: Bundle): Plan {
  const { path } = files
  // A link in the way gives place to the copy, and what it led to stays as it is.
  const inTheWay = files.isLink(folder) ? [replacing(files, folder, ABSENT)] : []
  const real = entryAt(files, folder)
  const old: Bundle =
    inTheWay.length === 0 && files.isPresent(folder) ? bundleIn(files, folder) : new Map<string, never>()
  const writes = [...new Set([...old.keys(), ...bundle.keys()])]
    .map((name): Write => {
      const [at, via] = [path.join(real, name), path.join(folder, name)]
      return {
        path: at,
        via: via === at ? undefined : via,
        before: old.get(name) ?? ABSENT,
        after: bundle.get(name) ?? ABSENT,
      }
    })
    .filter((write) => !changesNothing(write))
  const isReplacing = writes.length > 0 && (old.size > 0 || inTheWay.length > 0)
  const note = `${code(folder)} is there already, and differs. It is replaced as shown below.`
  return { writes: [...inTheWay, ...writes], notes: isReplacing ? [note] : [] }
}

/** The files of the real folder `from`, with each link made to give the same contents from `to`. */
export function carried(files: Files, from: string, to: string): Bundle {
  const { path } = files
  const destination = entryAt(files, to)
  const bundle = bundleIn(files, from)
  for (const [name, contents] of [...bundle]) {
    if (contents.kind !== 'link') continue
    const [oldFolder, newFolder] = [path.join(from, name, '..'), path.join(destination, name, '..')]
    const real = files.realPath(path.join(from, name))
    if (real && isWithin(path, destination, real)) {
      // There the link would take the place of what it leads to.
      bundle.delete(name)
      for (const each of namesBehind(files, real, name)) {
        const held = contentsAt(files, path.join(real, path.relative(name, each)))
        if (held.kind !== 'absent') bundle.set(each, held)
      }
      continue
    }
    const next = entryAt(files, path.resolve(oldFolder, contents.target))
    const end = isWithin(path, destination, next) ? (real ?? next) : next
    const aim = isWithin(path, from, end) ? path.join(destination, path.relative(from, end)) : end
    const isRight = path.isAbsolute(contents.target) ? aim === next : path.resolve(newFolder, contents.target) === aim
    if (!isRight) bundle.set(name, { kind: 'link', target: path.relative(newFolder, aim) || '.' })
  }
  return bundle
}

function namesBehind(files: Files, real: string, name: string): string[] {
  return files.isFolder(real) ? namesIn(files, real).map((inner) => `${name}/${inner}`) : [name]
}

/** Throws unless every file that `from` gives now is given by `to` after the writes, byte for byte. */
export function proveCarried(
  files: Files,
  writes: readonly Write[],
  from: string,
  to: string,
  after = filesAfter(files, writes),
): void {
  const { path } = files
  // A linked folder that nothing is written to is as it was, however large.
  const names = namesIn(files, from).flatMap((name) => {
    const real = files.isLink(path.join(from, name)) ? files.realPath(path.join(from, name)) : undefined
    const isTouched = real && writes.some((write) => isWithin(path, real, write.path))
    return isTouched && !isWithin(path, real, files.realPathSoFar(from)) ? namesBehind(files, real, name) : name
  })
  for (const name of names) {
    const [source, target] = [path.join(from, name), path.join(to, name)]
    const [old, made] = [files.open(source), after.open(target)]
    const isKept =
      old instanceof Failure
        ? !files.isFolder(source) || after.isFolder(target)
        : !(made instanceof Failure) && Buffer.compare(old.bytes, made.bytes) === 0
    if (!isKept) {
      const where = from === to ? 'afterwards' : `at ${code(target)}`
      throw new UnsoundCopy(`${code(source)} would not read the same ${where}, so Foreword does not make this change.`)
    }
  }
}
