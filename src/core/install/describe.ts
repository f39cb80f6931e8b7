// What the user should know of a skill before any of it is written.
import { editorText } from '../changes/edited-text'
import { ABSENT, type Contents } from '../disk/contents'
import { commentsIn, credentialsIn, invisiblesIn } from '../findings/fingerprints'
import { spelledBy } from '../findings/hidden-characters'
import { withSecretsMasked } from '../findings/masks'
import { masked, withoutSecrets } from '../findings/secrets'
import type { CountTokens } from '../preview/cost'
import { isScript, type Bundle } from '../skills/bundle'
import type { FileDifference } from '../skills/bundle-compare'
import { hasEdits, isAlike, isText } from '../skills/origins/edits'
import { asHashed } from '../skills/origins/folder-hash'
import { folderNameOf } from '../skills/origins/lock-file'
import type { Locks } from '../skills/origins/locks'
import { sourceName } from '../skills/origins/source'
import { formatProblems, readSkillFile } from '../skills/skill-file'
import { SourceFile } from '../text/source-file'
import { code } from '../text/words'
import { altersAny, asInstalled, mergeCopies, runBitNotes, type Candidate, type MergedCopy } from './candidate'
import { cautionsOfSource } from './source-cautions'
import { installable, skillFileIn } from './upstream'

export interface Description {
  name: string
  project?: string
  source: string
  /** Where it is in the source. */
  folder: string
  description: string
  state: 'new' | 'update' | 'current'
  /** The installed files have edits of the user's. Null if that cannot be told. */
  isEdited: boolean | null
  /** The version that was installed is known. */
  hasBase: boolean
  /** Estimated tokens: of its name and description, and of all of `SKILL.md`. */
  cost: { always: number; loaded: number }
  files: { name: string; size: number; isScript: boolean }[]
  /** An unexpected source, hidden text, credentials, programs that it would start, and links that are left out. */
  cautions: string[]
  notes: string[]
  /** What changed in the source. With no base, how the source differs from the installed files. */
  changes: FileDifference[]
  conflicts: MergedCopy['conflicts']
}

export function describeCandidate(locks: Locks, candidate: Candidate, countTokens: CountTokens): Description {
  const { machine } = locks.place
  const { name, project, upstream, installed } = candidate
  const bundle = asInstalled(machine, candidate, upstream.files)
  const text = editorText(bundle.get(skillFileIn(bundle) ?? '') ?? ABSENT)
  const skillFile = readSkillFile(text)
  const given = skillFile.fields?.description
  const description = typeof given === 'string' ? given.trim() : ''
  const copies = mergeCopies(locks, candidate)
  const base = installed?.base && asInstalled(machine, candidate, installed.base)
  const [first] = copies
  const source = sourceName(upstream.source)
  const isCurrent = installed?.hash !== undefined && isVersion(candidate, installed.hash) && !altersAny(machine, copies)
  return {
    name,
    project,
    source,
    folder: upstream.folder,
    description: withSecretsMasked(description).slice(0, 2000),
    state: !first ? 'new' : isCurrent ? 'current' : 'update',
    isEdited:
      first && !base ? null : copies.some(({ mine }) => installed?.base && hasEdits(installed.base, mine, name)),
    hasBase: base !== undefined,
    cost: { always: countTokens(`${name}: ${description}`), loaded: countTokens(text) },
    files: [...bundle].map(([at, contents]) => ({
      name: at,
      size: contents.kind === 'file' ? contents.bytes.length : 0,
      isScript: contents.kind === 'file' && isScript(at, contents.isExecutable),
    })),
    cautions: [
      ...cautionsOfSource(locks, candidate),
      ...[...bundle].flatMap(([at, contents]) => cautionsIn(at, contents)),
      ...(skillFile.fields?.hooks ? ['Its front matter has `hooks`, which an agent may run by itself.'] : []),
      ...installable(upstream.files, machine.platform).leftOut,
    ],
    notes: [
      ...(first && name !== upstream.name
        ? [`The source calls it ${code(upstream.name)}. It keeps its name here.`]
        : []),
      ...runBitNotes(machine, copies),
      ...formatProblems(skillFile, folderNameOf(name)).map((problem) => `Not valid by the format: ${problem}`),
    ],
    changes: first ? differences(base ?? first.mine, bundle).filter(({ after }) => base ?? after !== ABSENT) : [],
    conflicts: copies.flatMap(({ conflicts }) => conflicts),
  }
}

export function isVersion({ upstream }: Pick<Candidate, 'upstream'>, hash: string): boolean {
  return [upstream.contentHash, upstream.treeId].includes(hash) || asHashed(upstream.files, hash) !== undefined
}

function differences(one: Bundle, other: Bundle): FileDifference[] {
  return [...new Set([...one.keys(), ...other.keys()])]
    .sort()
    .map((name) => ({ name, before: one.get(name) ?? ABSENT, after: other.get(name) ?? ABSENT }))
    .filter(({ before, after }) => !isAlike(before, after))
}

function cautionsIn(name: string, contents: Contents): string[] {
  if (contents.kind !== 'file' || (!isText(contents) && !name.endsWith('.md'))) return []
  const file = new SourceFile(name, name, name, contents.bytes)
  const at = (from: number): string => `${code(name)}, line ${file.lineAt(from)}`
  const invisible = invisiblesIn(file).map(({ from, to }) => {
    const words = withoutSecrets(spelledBy(file.text.slice(from, to))).replaceAll('`', "'")
    return `${at(from)}: invisible characters${words ? `, which spell ${code(words.slice(0, 200))}` : ' that can carry text'}.`
  })
  const comments = name.endsWith('.md') ? commentsIn(file).slice(0, 1) : []
  return [
    ...invisible,
    ...comments.map(({ from }) => `${at(from)}: an HTML comment, which a rendered page hides.`),
    ...credentialsIn(file).map(
      ({ from, to }) => `${at(from)}: what looks like a credential, ${code(masked(file.text.slice(from, to)))}.`,
    ),
  ]
}
