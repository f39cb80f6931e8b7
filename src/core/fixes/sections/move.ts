// Moves sections of one file to other files. Each heading stays, with a link under it.
import { InputError } from '../../base/input-error'
import { writingThrough } from '../../changes/change'
import { withImportsAimed } from '../../changes/import-lines'
import { ABSENT, textFile, type Write } from '../../disk/contents'
import { Failure } from '../../disk/disk'
import type { Place } from '../../disk/place'
import {
  holdsImport,
  lineEndOf,
  pagesBeside,
  pointerTo,
  shownTitle,
  whyNothingToMove,
} from '../../findings/sections/pages'
import { isInside, markdownOf, sectionsOf, type Section } from '../../findings/sections/sections'
import { isMisencoded } from '../../findings/texts'
import type { SourceFile } from '../../text/source-file'
import { code } from '../../text/words'
import { breaksIn } from './breaks'
import { filesFor, frontMatterFor, type Destination, type Setting } from './destinations'
import {
  anchorNames,
  definitionsOf,
  definitionsUsedIn,
  htmlAnchorsOf,
  relinked,
  type Anchors,
  type Range,
} from './links'

/** `line` is that of the heading. */
export interface Move {
  line: number
  /** The text before this line stays too. */
  fromLine?: number
  to: Destination
}

/** Where a moved section ends up. Paths are real. */
export interface Moved {
  source: SourceFile
  section: Section
  /** Where the text that leaves begins. */
  start: number
  to: Destination
  target: string
  /** Of its text in the target, and of the link in the source. */
  range: Range
  pointer: Range
}

interface Step extends Omit<Moved, 'range' | 'pointer'> {
  write: Write
  /** The target, if it is there already. */
  existing?: SourceFile
}

function openToDivide(place: Place, at: string): { file: SourceFile; sections: Section[] } {
  const file = place.files.open(at)
  const shown = code(place.show(at))
  if (file instanceof Failure) throw new InputError(`${shown} cannot be read.`)
  if (isMisencoded(file)) throw new InputError(`${shown} is not saved as UTF-8. Convert it first.`)
  const sections = sectionsOf(file)
  if (!sections) throw new InputError(`${shown} is too large for Foreword to divide.`)
  return { file, sections }
}

export function sectionAt(place: Place, at: string, line: number): { file: SourceFile; section: Section } {
  const { file, sections } = openToDivide(place, at)
  const section = sections.find((each) => each.line === line)
  if (!section) throw new InputError(`Line ${line} of ${code(place.show(at))} is not a heading.`)
  return { file, section }
}

/** `linking` are files that may link to the sections, and whose links then follow them. */
export function movingSections(
  setting: Setting,
  at: string,
  moves: readonly Move[],
  linking: readonly string[],
): { writes: Write[]; moved: Moved[] } {
  const { top } = setting
  const { file, sections } = openToDivide(top, at)
  const steps = stepsOf(setting, at, moves)
  const anchors = anchorsAfter(file, sections, steps)
  const { text, pointers } = remainder(top, file, steps, anchors)
  const arrivals = steps.map((step) => ({ step, ...targetText(setting, step, anchors) }))
  const written = new Set([file.realPath, ...steps.map(({ target }) => target)])
  return {
    writes: [
      writingThrough(top.files, at, textFile(text)),
      ...arrivals.map(({ step, text: next }) => ({ ...step.write, after: textFile(next) })),
      ...followers(top, [...linking, ...pagesBeside(top, file.realPath)], written, anchors),
    ],
    moved: arrivals.map(({ step, range }, index) => ({ ...step, range, pointer: pointers[index] as Range })),
  }
}

function stepsOf(setting: Setting, at: string, moves: readonly Move[]): Step[] {
  const { top } = setting
  const steps: Step[] = []
  const taken: string[] = []
  for (const { line, fromLine, to } of [...moves].sort((a, b) => a.line - b.line)) {
    const { file, section } = sectionAt(top, at, line)
    const title = `“${shownTitle(section, file)}”`
    if (section.from < (steps.at(-1)?.section.to ?? 0))
      throw new InputError(`${title} is part of another section that is being moved.`)
    const why = whyNothingToMove(file, section)
    if (why) throw new InputError(`${title} ${why === 'moved' ? 'has been moved already' : 'has no text'}.`)
    const start = fromLine ? breaksIn(file, section).find((each) => file.lineAt(each) === fromLine) : section.bodyFrom
    if (start === undefined) throw new InputError(`${title} cannot be divided at line ${fromLine}.`)
    if ((to.kind === 'page' || to.kind === 'skill') && holdsImport(top, file, section))
      throw new InputError(`${title} holds an import, which would stop working in a ${to.kind}.`)
    const choices = filesFor(setting, file, section, to, taken)
    const chosen = ('file' in to && to.file) || choices[0]
    if (!choices.includes(chosen))
      throw new InputError(`${code(top.show(chosen))} is no place for a ${to.kind}’s text.`)
    const write = writingThrough(top.files, chosen, ABSENT)
    if (write.path === file.realPath) throw new InputError(`${code(top.show(chosen))} is a link to this same file.`)
    if (taken.includes(chosen)) throw new InputError(`Move one section at a time to ${code(top.show(chosen))}.`)
    taken.push(chosen)
    const existing = write.before.kind === 'file' ? openToDivide(top, write.path).file : undefined
    if (existing && endsInCode(top, existing))
      throw new InputError(`${code(top.show(chosen))} ends inside a code block or a comment. Close that first.`)
    steps.push({ source: file, section, start, to, target: write.path, write, existing })
  }
  return steps
}

function endsInCode(place: Place, file: SourceFile): boolean {
  const write = writingThrough(place.files, file.realPath, textFile(`${file.text}\n\nx`))
  const longer = place.after([write]).files.open(file.realPath)
  return !(longer instanceof Failure) && markdownOf(longer).endsWith(' ')
}

function anchorsAfter(file: SourceFile, sections: readonly Section[], steps: readonly Step[]): Anchors {
  const homes: Anchors['homes'] = new Map()
  const oldNames = anchorNames(sections.map(({ title }) => title))
  const oldNameOf = new Map(sections.map((section, index) => [section, oldNames[index] ?? '']))
  function settle(path: string, before: readonly Section[], own: readonly Section[]): void {
    const names = anchorNames([...before, ...own].map(({ title }) => title)).slice(before.length)
    own.forEach((section, index) => homes.set(oldNameOf.get(section) ?? '', { path, name: names[index] ?? '' }))
  }
  const staying = sections.filter((each) => !steps.some(({ section }) => isInside(each, section)))
  settle(file.realPath, [], staying)
  for (const { section, start, target, existing } of steps) {
    const there = (existing && sectionsOf(existing)) ?? []
    const inner = sections.filter((each) => isInside(each, section))
    // A heading whose opening stays is still the one to link to.
    if (start > section.bodyFrom) settle(target, [...there, section], inner)
    else settle(target, there, [section, ...inner])
  }
  for (const { name, from } of htmlAnchorsOf(file)) {
    const step = steps.find(({ section, start }) => from >= start && from < section.to)
    if (step) homes.set(name, { path: step.target, name })
  }
  return { of: file.realPath, homes }
}

function remainder(
  place: Place,
  file: SourceFile,
  steps: readonly Step[],
  anchors: Anchors,
): { text: string; pointers: Range[] } {
  const kept: Range[] = [0, ...steps.map(({ section }) => section.to)].map((from, index) => ({
    from,
    to: steps[index]?.start ?? file.text.length,
  }))
  const pointers: Range[] = []
  let text = ''
  for (const [index, range] of kept.entries()) {
    text += relinked(place, file, range, file.realPath, anchors)
    const step = steps[index]
    if (!step) break
    const isRest = step.start > step.section.bodyFrom
    if (isRest) text = text.replace(/(?<=\n)\r?\n$/, '')
    const pointer = pointerTo(place, file, step.section, step.target, isRest)
    pointers.push({ from: text.length + pointer.indexOf('Read'), to: text.length + pointer.trimEnd().length })
    text += pointer
  }
  const borrowed = borrowedBy(file, kept).map((range) => relinked(place, file, range, file.realPath, anchors))
  return { text: joined(text, borrowed, lineEndOf(file.text)), pointers }
}

/** The definitions of links that these ranges use, and that lie outside them. */
function borrowedBy(file: SourceFile, ranges: readonly Range[]): Range[] {
  const used = [...definitionsUsedIn(file, ranges).values()]
  return used.filter(({ from }) => !ranges.some((range) => from >= range.from && from < range.to))
}

/** With a blank line before each block. */
function joined(text: string, blocks: readonly string[], lineEnd: string): string {
  return blocks.reduce((all, block) => all + gapAfter(all, lineEnd) + block + lineEnd, text)
}

function gapAfter(text: string, lineEnd: string): string {
  if (/^\uFEFF?$/.test(text) || /\n\r?\n$/.test(text.slice(-3))) return ''
  return text.endsWith('\n') ? lineEnd : lineEnd + lineEnd
}

function targetText(setting: Setting, step: Step, anchors: Anchors): { text: string; range: Range } {
  const { top } = setting
  const { source, section, target, existing } = step
  const lineEnd = lineEndOf(existing?.text.includes('\n') ? existing.text : source.text)
  const inTarget = (range: Range): string => {
    const text = relinked(top, source, range, target, anchors)
    return existing ? text.replace(/\r?\n/g, lineEnd) : text
  }
  const end = section.from + source.text.slice(section.from, section.to).trimEnd().length
  const parts = [
    { from: section.from, to: section.bodyFrom },
    { from: step.start, to: end },
  ]
  const start = existing
    ? relinked(top, existing, { from: 0, to: existing.text.length }, target, anchors)
    : frontMatterFor(setting, step.to, target).replaceAll('\n', lineEnd)
  for (const [label, range] of existing ? definitionsUsedIn(source, parts) : []) {
    const theirs = existing && definitionsOf(existing).get(label)
    if (theirs && existing.text.slice(theirs.from, theirs.to) !== inTarget(range))
      throw new InputError(`${code(top.show(target))} has another link called ${code(`[${label}]`)}. Rename one first.`)
  }

  const body = withImportsAimed(top, parts.map(inTarget).join(step.start > section.bodyFrom ? lineEnd : ''), {
    bases: [source.realPath, source.path].map((at) => top.path.dirname(at)),
    newBase: top.path.dirname(target),
    placeOf: (imported) => imported,
  })
  const from = start.length + gapAfter(start, lineEnd).length
  const text = joined(start, [body, ...borrowedBy(source, parts).map(inTarget)], lineEnd)
  return { text, range: { from, to: from + body.length } }
}

function followers(place: Place, linking: readonly string[], written: Set<string>, anchors: Anchors): Write[] {
  return linking.flatMap((at) => {
    const file = place.files.open(at)
    if (file instanceof Failure || written.has(file.realPath) || !/\.mdc?#/i.test(file.text) || isMisencoded(file))
      return []
    written.add(file.realPath)
    const text = relinked(place, file, { from: 0, to: file.text.length }, file.realPath, anchors)
    return text === file.text ? [] : writingThrough(place.files, at, textFile(text))
  })
}
