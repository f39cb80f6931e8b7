// What each fix writes. Whether that mends anything is for `prove` to say.
import { selectAgents } from '../agents/select'
import { ABSENT, replacing, textFile, writingThrough, type Write } from '../changes/change'
import { editorText, savedLike } from '../changes/edited-text'
import { inSequence, type Plan } from '../changes/plan'
import { settingWrite } from '../changes/setting-edit'
import type { Audit } from '../findings/audit'
import { withoutCarriers } from '../findings/hidden-characters'
import { principalOf } from '../findings/rules/absent'
import { hasSubstance, isLocalName, proseOf } from '../findings/texts'
import type { Finding, Means } from '../findings/types'
import { InputError } from '../input-error'
import { Place, type Machine } from '../preview/place'
import { identityOf } from '../projects/coverage'
import { linkTo } from '../skills/actions'
import type { SourceFile } from '../text/source-file'
import { movingSections } from './move-sections'
import { settingEdits } from './offers'
import { asUtf8, withBackticks, withQuotedYaml } from './rewrites'
import { planSharing } from './share'

/** `machine` may hold earlier fixes of the same change, which the audit has not seen. */
export function planFix(machine: Machine, audit: Audit, finding: Finding, means: Means): Plan {
  const place = new Place(machine, audit.top.cwd)
  if (means !== 'files') {
    const edits = settingEdits(audit, finding, means === 'project-setting' ? 'project' : 'personal')
    return inSequence(machine, edits, (now, edit) => ({
      writes: [settingWrite(new Place(now, place.cwd).files, edit)],
      notes: [],
    }))
  }
  const isAbsence = finding.id === 'nothing-arrives' || finding.id === 'never-arrives'
  return isAbsence && finding.cause === 'name'
    ? bridges(machine, audit, finding)
    : { writes: writesFor(place, audit, finding), notes: [] }
}

/** Shares the file of each folder with the agents that lack it: all folders if they get nothing, or else the one. */
function bridges(machine: Machine, audit: Audit, { id, path, folder, agents }: Finding): Plan {
  const everyone = audit.coverages.map(({ agent }) => agent)
  const sources = audit.guidance.filter((file) => {
    const text = audit.open(file.path)
    return file.kind === 'guidance' && !isLocalName(file.path) && text && hasSubstance(text)
  })
  return inSequence(machine, id === 'nothing-arrives' ? audit.index.folders : [folder], (now, at) => {
    const source =
      sources.find((file) => file.path === path && file.folder === at) ??
      principalOf(sources.filter((file) => file.folder === at))
    if (!source) return { writes: [], notes: [] }
    return planSharing(new Place(now, at), {
      source: identityOf(source),
      agents: selectAgents(agents),
      everyone,
      isPersonal: false,
    })
  })
}

function writesFor(
  place: Place,
  audit: Audit,
  { id, cause, path, line, other = '', text = '', agents }: Finding,
): Write[] {
  const { files } = place
  const edit = (change: (text: string) => string, at = path): Write[] => {
    const write = writingThrough(files, at, ABSENT)
    return [{ ...write, after: savedLike(write.before, change(editorText(write.before))) }]
  }
  const file = files.open(path)
  if (!('text' in file)) throw new InputError(`${path} cannot be read.`)
  const rewrite = (next: string): Write[] => [writingThrough(files, path, textFile(next))]
  if (id !== 'encoding' && id !== 'local-file-tracked' && !file.isUtf8)
    throw new InputError('Convert it to UTF-8 first.')

  if (cause === 'letter-case') return respelling(place, file, agents)
  switch (id) {
    case 'encoding':
      return [writingThrough(files, path, { kind: 'file', bytes: asUtf8(file.bytes) })]
    case 'hidden-text':
      return rewrite(withoutCarriers(file.text))
    case 'broken-import':
      return rewrite(withBackticks(file.text, proseOf(file), text))
    case 'skill-rejected':
      return file.text.startsWith('\uFEFF')
        ? rewrite(
            withQuotedYaml(file.text.slice(1).replaceAll('\r\n', '\n')).replaceAll(
              '\n',
              file.text.includes('\r\n') ? '\r\n' : '\n',
            ),
          )
        : edit(withQuotedYaml)
    case 'hidden-by':
      return [replacing(files, other, ABSENT)]
    case 'cut':
      return movingSections(files, file, line)
    case 'local-file-tracked': {
      const [name, top] = [place.path.basename(path), place.at(place.path.dirname(path)).project]
      return edit(
        (old) => (old.split('\n').includes(name) ? old : `${old.replace(/[^\n]$/, '$&\n')}${name}\n`),
        place.path.join(top, '.gitignore'),
      )
    }
    default:
      return mendingLink(place, audit, path, text, agents)
  }
}

function respelling({ files, path }: Place, file: SourceFile, agents: readonly string[]): Write[] {
  const name = selectAgents(agents)
    .flatMap(({ names }) => names.files)
    .find((each) => each.toLowerCase() === path.basename(file.path).toLowerCase())
  const to = path.join(path.dirname(file.path), name ?? '')
  if (!name || files.isPresent(to)) throw new InputError('A file of the right name is there already.')
  const removal = replacing(files, file.path, ABSENT)
  return [replacing(files, to, removal.before), removal]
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
  if (files.isFile(real) && !lines.includes(undefined))
    return [replacing(files, at, textFile(`${lines[0] ?? `@${target}`}\n`))]
  if (machine.platform === 'win32')
    throw new InputError('Only a real link would do. Turn on `core.symlinks` in git, and check it out again.')
  return [linkTo(files, at, real)]
}
