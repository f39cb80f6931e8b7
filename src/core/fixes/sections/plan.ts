// Moves out of any number of a project's files, as one plan.
import type { Task } from '../../base/task'
import { groupBy } from '../../base/group-by'
import { isIgnoredByGit } from '../../changes/moved-text'
import { PlanBuilder, type Plan } from '../../changes/plan'
import type { Write } from '../../disk/contents'
import { Place } from '../../disk/place'
import { shownTitle } from '../../findings/sections/pages'
import { givesOrders, isInside, sectionsOf, textOutside } from '../../findings/sections/sections'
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

export function* planOfMoves(
  setting: Setting,
  moves: readonly MoveInFile[],
  linking: readonly string[],
): Task<Plan & { moved: Moved[] }> {
  const { writes, moved } = yield* writesOfMoves(setting, moves, linking)
  const after = setting.top.after(writes)
  return { writes, moved, notes: [...arrivalNotes(setting, after, moved), ...cautionsFor(after, moved)] }
}

/** The files nearest the top are named, since most folders depend on them. */
function few(names: readonly string[], noun = 'file'): string {
  const sorted = [...names].sort((a, b) => a.length - b.length)
  return list(sorted.length > 3 ? [...sorted.slice(0, 2), count(sorted.length - 2, `more ${noun}`)] : sorted)
}

export function cautionsFor(after: Place, moved: readonly Moved[]): string[] {
  const show = (at: string): string => code(after.show(at))
  const empties = ({ source, section, start }: Moved): boolean =>
    section.isWholeFile && start === section.bodyFrom && textOutside(source, section) === ''
  const emptied = moved.filter(empties).map(({ source }) => show(source.realPath))
  const halved = [...groupBy(moved, ({ source }) => source.realPath)].flatMap(([real, own]) => {
    const length = own.reduce((sum, { section, start }) => sum + section.to - start, 0)
    return length * 2 > own[0].source.text.length && !empties(own[0]) ? show(real) : []
  })
  const ordering = moved.filter(
    ({ source, section, start, to }) =>
      to.kind === 'page' && !section.isMandatory && givesOrders(source, start, section.to),
  )
  const hasSubheadings = moved.some(({ source, section }) =>
    sectionsOf(source)?.some((each) => isInside(each, section)),
  )
  const isPrivate = (at: string): boolean => isLocalName(at) || isIgnoredByGit(after, at)
  return [
    ...(emptied.length > 0 ? [`Only a heading and a link stay in ${few(emptied)}.`] : []),
    ...(halved.length > 0 ? [`More than half of the text leaves ${few(halved)}.`] : []),
    ...(ordering.length > 0
      ? [
          `Rules with words such as “never” or “always” go behind a link with ${few(
            ordering.map(({ source, section }) => `“${shownTitle(section, source)}”`),
            'section',
          )}.`,
        ]
      : []),
    ...(hasSubheadings
      ? [
          'Subheadings move too. If a file that is not guidance, such as a README, links to one, update that link yourself.',
        ]
      : []),
    ...moved.flatMap(({ source, section, target }) => [
      ...(section.isManaged
        ? [`“${shownTitle(section, source)}” lies between a tool’s markers, so that tool may write it back.`]
        : []),
      ...(section.isMandatory ? [`“${shownTitle(section, source)}” has text that says it is mandatory.`] : []),
      ...(isPrivate(source.realPath) && !isPrivate(target)
        ? [`${show(source.realPath)} is private, but git does not ignore ${show(target)}.`]
        : []),
    ]),
  ]
}
