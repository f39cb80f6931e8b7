// Moves out of any number of a project's files, as one plan.
import type { Task } from '../../base/task'
import { groupBy } from '../../base/group-by'
import { isIgnoredByGit } from '../../changes/moved-text'
import { PlanBuilder, type Plan } from '../../changes/plan'
import type { Write } from '../../disk/contents'
import { Place } from '../../disk/place'
import { shownTitle } from '../../findings/sections/pages'
import { isLocalName } from '../../findings/texts'
import { code, count, list } from '../../text/words'
import { asProjectWrites } from '../limits'
import { arrivalNotes } from './arrivals'
import type { Setting } from './destinations'
import { movingSections, type Move, type Moved } from './move'

export type MoveInFile = Move & { path: string }

/** `linking` are the files that may link to the sections. */
export function* writesOfMoves(
  setting: Setting,
  moves: readonly MoveInFile[],
  linking: readonly string[],
): Task<{ writes: Write[]; moved: Moved[] }> {
  const { machine, cwd } = setting.top
  const builder = new PlanBuilder(machine)
  const moved: Moved[] = []
  for (const [path, own] of groupBy(moves, (move) => move.path)) {
    const now = { ...setting, top: new Place(builder.machine, cwd) }
    const made = movingSections(now, path, own, [...linking, ...moved.map(({ target }) => target)])
    builder.add({ writes: made.writes, notes: [] })
    moved.push(...made.moved)
    yield
  }
  const { writes } = builder.plan
  return { writes: setting.isPersonal ? writes : asProjectWrites(machine, cwd, writes), moved }
}

export function* planOfMoves(setting: Setting, moves: readonly MoveInFile[], linking: readonly string[]): Task<Plan> {
  const { writes, moved } = yield* writesOfMoves(setting, moves, linking)
  const after = setting.top.after(writes)
  return { writes, notes: [...arrivalNotes(setting, after, moved), ...cautionsFor(after, moved)] }
}

/** The files nearest the top are named, since most folders depend on them. */
function few(names: readonly string[]): string {
  const sorted = [...names].sort((a, b) => a.length - b.length)
  return list(sorted.length > 3 ? [...sorted.slice(0, 2), count(sorted.length - 2, 'more file')] : sorted)
}

export function cautionsFor(after: Place, moved: readonly Moved[]): string[] {
  const show = (at: string): string => code(after.show(at))
  const emptied = moved.filter(({ section }) => section.isWholeFile).map(({ source }) => show(source.realPath))
  const halved = [...groupBy(moved, ({ source }) => source.realPath)].flatMap(([real, own]) => {
    const length = own.reduce((sum, { section }) => sum + section.to - section.bodyFrom, 0)
    return length * 2 > own[0].source.text.length && !own[0].section.isWholeFile ? show(real) : []
  })
  const isPrivate = (at: string): boolean => isLocalName(at) || isIgnoredByGit(after, at)
  return [
    ...(emptied.length > 0 ? [`Only a heading and a link stay in ${few(emptied)}.`] : []),
    ...(halved.length > 0 ? [`More than half of the text leaves ${few(halved)}.`] : []),
    ...moved.flatMap(({ source, section, target }) => [
      ...(section.isMandatory ? [`“${shownTitle(section, source)}” has text that calls itself mandatory.`] : []),
      ...(isPrivate(source.realPath) && !isPrivate(target)
        ? [`${show(source.realPath)} is for your eyes, but git does not ignore ${show(target)}.`]
        : []),
    ]),
  ]
}
