import { posix, win32 } from 'node:path'
import { memoryDisk } from '../disk/memory-disk'
import { Place } from '../disk/place'
import { previewsOf } from './previews'
import { expectSoundPreview } from './soundness.test-helper'

/** The least that git takes for a repository, to spread into a tree. */
export function repository(top, path = posix) {
  return {
    [path.join(top, '.git', 'HEAD')]: 'ref: refs/heads/main\n',
    [path.join(top, '.git', 'objects')]: { folder: true },
    [path.join(top, '.git', 'refs')]: { folder: true },
  }
}

export function placeIn(
  tree,
  { cwd = '/home/shop', home = '/home', env = {}, platform = 'linux', ignoresCase = false } = {},
) {
  const path = platform === 'win32' ? win32 : posix
  // An entry is spelled as it is first named, and the working folder may be typed otherwise.
  const entries = ignoresCase ? { ...tree, [cwd]: { folder: true } } : { [cwd]: { folder: true }, ...tree }
  const disk = memoryDisk(entries, { path, ignoresCase })
  return new Place({ disk, home, env, platform }, cwd)
}

/** One agent's preview of a tree in memory, checked for soundness. `source(path)` finds one of its sources. */
export function previewOf(agent, tree, options = {}) {
  const place = placeIn(tree, options)
  const [preview] = previewsOf(place, [agent], options.read)
  expectSoundPreview(preview, place)
  return { ...preview, source: (path) => preview.sources.find((source) => source.path === path) }
}
