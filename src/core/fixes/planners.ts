// What each fix writes. Whether that mends anything is for `prove` to say.
import { selectAgents } from '../agents/select'
import { groupBy } from '../base/group-by'
import { InputError } from '../base/input-error'
import type { Task } from '../base/task'
import { replacing, writingThrough } from '../changes/change'
import { editorText, savedLike } from '../changes/edited-text'
import { isIgnoredByGit } from '../changes/moved-text'
import { inSequence, PlanBuilder, type Plan } from '../changes/plan'
import { planFileRename } from '../changes/rename'
import { settingWrite } from '../changes/setting-edit'
import { ABSENT, textFile, type Write } from '../disk/contents'
import { Failure } from '../disk/disk'
import { Place, type Machine } from '../disk/place'
import type { Audit } from '../findings/audit'
import { asUtf8 } from '../findings/conversion'
import { withoutCarriers } from '../findings/hidden-characters'
import { scopeOf, settingEdits } from '../findings/offers'
import { isShared, principalOf } from '../findings/rules/absent'
import { isMisencoded, proseOf } from '../findings/texts'
import type { Finding, FixKind } from '../findings/types'
import { withQuotedYaml } from '../formats/quote-yaml'
import { identityOf } from '../preview/arrival'
import { linkTo } from '../skills/actions'
import type { SourceFile } from '../text/source-file'
import { withKeyCorrected } from './correct-key'
import { asProjectWrites } from './limits'
import { planPuttingInPlace } from './put-in-place'
import { withImportMended } from './mend-import'
import { withBackticks } from './rewrites'
import { planOfMoves } from './sections/plan'
import { linkingIn, proposeMoves, settingOf } from './sections/propose'
import { planSharing } from './share'

/**
 * `machine` may hold earlier fixes of the same change, which the audit has not seen. `encoding` is the one that the
 * user named.
 */
export function* planFix(
  machine: Machine,
  audit: Audit,
  finding: Finding,
  means: FixKind,
  encoding?: string,
): Task<Plan> {
  const isOfFiles = means === 'files' || finding.id === 'misplaced'
  const plan = isOfFiles
    ? yield* fileFix(machine, audit, finding, encoding)
    : settingFix(machine, audit, finding, means)
  if (audit.isPersonal || means === 'personal-setting') return plan
  return { ...plan, writes: asProjectWrites(machine, audit.top.cwd, plan.writes) }
}

/** Cuts share their limits, so one choice of sections mends them all. */
export function* planSlimming(audit: Audit, cuts: readonly Finding[]): Task<Plan> {
  const { writes, notes } = yield* planOfMoves(settingOf(audit), yield* proposeMoves(audit, cuts), linkingIn(audit))
  return { writes, notes }
}

function settingFix(machine: Machine, audit: Audit, finding: Finding, means: FixKind): Plan {
  return inSequence(machine, settingEdits(audit, finding, scopeOf(means)), (now, edit) => {
    const place = new Place(now, audit.top.cwd)
    const write = settingWrite(place.files, edit)
    if (means === 'project-setting' && isIgnoredByGit(place, write.path))
      throw new InputError(`Git ignores ${audit.show(write.path)}, so a setting there would not reach anyone else.`)
    return { writes: [write], notes: [] }
  })
}

function* fileFix(machine: Machine, audit: Audit, finding: Finding, encoding?: string): Task<Plan> {
  if (finding.id === 'misplaced') return planPuttingInPlace(new Place(machine, audit.top.cwd), finding)
  const isAbsence = finding.id === 'nothing-arrives' || finding.id === 'never-arrives'
  if (isAbsence && finding.cause === 'name') return yield* bridges(machine, audit, finding)
  const writes = writesFor(new Place(machine, audit.top.cwd), audit, finding, encoding)
  return { writes, notes: [] }
}

/** Shares the file of each folder with the agents that lack it: all folders if they get nothing, or else the one. */
function* bridges(machine: Machine, audit: Audit, { id, path, folder, agents }: Finding): Task<Plan> {
  const everyone = audit.visitors.map(({ agent }) => agent)
  const byFolder = groupBy(audit.guidance, (file) => file.folder)
  const folders = id === 'nothing-arrives' ? audit.index.folders : [folder]
  const builder = new PlanBuilder(machine)
  for (const [done, at] of folders.entries()) {
    yield folders.length > 1 ? { what: 'Planning folders', done, total: folders.length } : undefined
    const sources = (byFolder.get(at) ?? []).filter((file) => file.kind === 'guidance' && isShared(audit, file))
    const source = sources.find((file) => file.path === path) ?? principalOf(sources)
    if (!source) continue
    const sharing = { source: identityOf(source), agents: selectAgents(agents), everyone, isPersonal: false }
    builder.add(planSharing(new Place(builder.machine, at), sharing))
  }
  return builder.plan
}

function writesFor(place: Place, audit: Audit, finding: Finding, encoding?: string): Write[] {
  const { id, cause, path, other = '', text = '', agents } = finding
  const { files } = place
  if (id === 'local-file-tracked') return [ignoring(place, path)]
  if (id === 'hidden-by') return [replacing(files, other, ABSENT)]
  if (id === 'broken-link') return mendingLink(place, audit, path, text, agents)

  const file = files.open(path)
  if (file instanceof Failure) throw new InputError(`${path} cannot be read.`)
  if (cause === 'letter-case') return respelling(place, file, agents)
  if (id === 'encoding') return [writingThrough(files, path, { kind: 'file', bytes: asUtf8(file.bytes, encoding) })]
  if (!file.isUtf8) throw new InputError('Convert it to UTF-8 first.')

  const rewrite = (next: string): Write[] => [writingThrough(files, path, textFile(next))]
  const unmarked = file.text.replace(/^\uFEFF/, '')
  switch (id) {
    case 'hidden-text':
      return rewrite(withoutCarriers(file.text))
    case 'broken-import': {
      if (cause === 'mark') return rewrite(unmarked)
      if (cause === 'prose') return rewrite(withBackticks(file.text, proseOf(file), text))
      const next = savedLike(textFile(file.text), withImportMended(place, audit, finding, file))
      return [writingThrough(files, path, next)]
    }
    case 'no-effect':
    case 'skill-rejected': {
      if (cause === 'key') return rewrite(withKeyCorrected(audit, finding, file))
      const contents = textFile(unmarked)
      return [writingThrough(files, path, savedLike(contents, withQuotedYaml(editorText(contents))))]
    }
    default:
      throw new InputError('It has no fix of that kind.')
  }
}

function ignoring(place: Place, local: string): Write {
  const { files, path } = place
  const [name, at] = [path.basename(local), path.join(place.at(path.dirname(local)).project, '.gitignore')]
  const file = files.open(at)
  if (!(file instanceof Failure) && isMisencoded(file)) throw new InputError('`.gitignore` is not saved as UTF-8.')
  const write = writingThrough(files, at, ABSENT)
  const old = editorText(write.before)
  const next = old.split('\n').includes(name) ? old : `${old.replace(/[^\n]$/, '$&\n')}${name}\n`
  return { ...write, after: savedLike(write.before, next) }
}

function respelling({ files, path }: Place, file: SourceFile, agents: readonly string[]): Write[] {
  const name = selectAgents(agents)
    .flatMap(({ names }) => names.files)
    .find((each) => each.toLowerCase() === path.basename(file.path).toLowerCase())
  const to = path.join(path.dirname(file.path), name ?? '')
  if (!name) throw new InputError('The right name is not known.')
  return planFileRename(files, file.path, to, { known: [], isHardLinked: false }).writes
}

/** An import also works in a checkout without links, so it is preferred if every agent that reads the file has them. */
function mendingLink(
  { files, path, machine }: Place,
  audit: Audit,
  at: string,
  target: string,
  agents: readonly string[],
): Write[] {
  const real = path.resolve(path.dirname(at), target)
  if (!files.exists(real)) throw new InputError(`There is no ${real} for it to lead to.`)
  const lacking = selectAgents(agents).filter(
    ({ id }) => !audit.readersOf(files.realPath(real) ?? real).some(({ agent }) => agent === id),
  )
  const lines = lacking.map(({ remedies }) => remedies?.importLine?.(target))
  // One line must do for all, and agents that write an import otherwise have none in common.
  const forms = new Set(lines.map((line) => line?.startsWith('@[')))
  if (files.isFile(real) && !forms.has(undefined) && forms.size <= 1)
    return [replacing(files, at, textFile(`${lines[0] ?? `@${target}`}\n`))]
  if (machine.platform === 'win32')
    throw new InputError('Only a real link would do. Turn on `core.symlinks` in git, and check it out again.')
  return [linkTo(files, at, real)]
}
