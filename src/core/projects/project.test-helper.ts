import { runTask } from '../base/task'
import { placeIn } from '../preview/preview.test-helper'
import { crawl } from './crawl'
import { indexProject } from './project-index'

/** The index of the working folder of a tree in memory. */
export function indexIn(tree, options = {}) {
  const place = placeIn(tree, options)
  const found = runTask(crawl(place.machine.disk, place.path, { path: place.cwd, exclude: options.exclude ?? [] }))
  return { place, index: indexProject(place.files, place.cwd, found) }
}
