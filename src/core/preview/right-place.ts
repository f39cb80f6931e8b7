// Where a file belongs that bears an agent's hallmarks, told from its path. Whether the agent reads it is not asked here.
import type { Agent, RuleFolder } from '../agent-kit/agent'
import type { Run } from '../agent-kit/run'
import { isToolFolder } from '../agents/names'
import { COMMON_NAME, gistOf, isNearName, TEXT_ENDINGS } from '../agents/near-names'
import { ancestors, expandHome, isWithin, slashRelative } from '../disk/paths'

type StrayKind = 'guidance' | 'rules' | 'skills' | 'commands' | 'sub-agents' | 'styles'

export interface RightPlace {
  kind: StrayKind
  to: string
  /** The agent has no place for such a file, so its text belongs in the file `to`. */
  isMerged?: boolean
  /** The folder of a project that it speaks for. Absent for a personal file. */
  base?: string
  /** The tool's folder that it lies in, if it does. */
  holder?: string
  /** Other agents bear the same hallmark. */
  isShared: boolean
}

/** A folder in which an agent takes files of one kind. */
interface Shelf {
  kind: StrayKind
  path: string
  ending: string
  isFlat?: boolean
}

/** Where an agent takes files, in one folder of a project or among the personal files. */
interface Layout {
  main?: string
  files: string[]
  shelves: Shelf[]
}

interface Holder {
  path: string
  isShared: boolean
}

const MAIN_GISTS = new Set([COMMON_NAME, 'instructions', 'rules'].map(gistOf))
const OTHER_GISTS: Partial<Record<StrayKind, string[]>> = {
  rules: ['rule', 'instruction'],
  'sub-agents': ['subagent'],
}
const SET_ASIDE = /^([._]|(archived?|backups?|deprecated|disabled|drafts?|examples?|node_modules|old|templates?)$)/i
const PAGES = /(^|\/)(docs?|documentation|examples?|templates?|prompts)(\/|$)/i
const ABOUT_FOLDER = /^(readme|index|changelog|licen[cs]e|contributing|template)\./i

/** The agent's folders in the home folder, with the one that a variable may have moved. */
export function personalHolders(agent: Agent, run: Run): Holder[] {
  const { folders = [], sharedFolders = [] } = agent.hallmarks ?? {}
  const inHome = (written: readonly string[], isShared: boolean): Holder[] =>
    written
      .filter((each) => each.startsWith('~/'))
      .map((each) => ({ path: expandHome(run.path, run.home, each), isShared }))
  const moved = agent
    .personal(run)
    .filter(({ preferred }) => preferred)
    .map(({ path }) => ({ path: run.path.dirname(path), isShared: false }))
    .filter(({ path }) => !isWithin(run.path, path, run.home) && !isWithin(run.path, path, run.place.project))
  return [...inHome(folders, false), ...inHome(sharedFolders, true), ...moved]
}

/** `run` is the agent's own. Undefined if the file bears none of its hallmarks, or lies where it should. */
export function rightPlaceOf(agent: Agent, run: Run, at: string): RightPlace | undefined {
  const { path, home } = run
  if (!isWrittenAsText(path.basename(at))) return undefined
  const top = run.place.project
  const isInProject = isWithin(path, top, at) && !isWithin(path, top, home)
  const found = isInProject ? inProject(agent, run, at) : amongPersonal(agent, run, at)
  return found && found.to !== at ? found : undefined
}

/** With no ending, `claude` is a script, and a file called `.gemini` may hold a key. */
function isWrittenAsText(name: string): boolean {
  if (TEXT_ENDINGS.test(name) || name === 'rules') return true
  return isNearName(name) && (/^[A-Z]{2}/.test(name) || /rules?$/.test(name))
}

function amongPersonal(agent: Agent, run: Run, at: string): RightPlace | undefined {
  const holder = innermost(run, personalHolders(agent, run), run.path.dirname(at))
  if (!holder) return undefined
  const places = agent.personal(run)
  const endings: Partial<Record<StrayKind, string>> = {
    rules: agent.names.rules?.[0]?.ending,
    'sub-agents': agent.names.subAgents?.[0]?.ending,
  }
  const main = places.find(({ preferred }) => preferred)?.path
  // An agent may also take the personal file of another, which is no place to put its own.
  const isNear = (file: string): boolean =>
    [main, at].some((own) => own && run.path.dirname(own) === run.path.dirname(file))
  return inHolder(agent, run, at, holder, {
    main,
    files: places.flatMap(({ kind, role, path }) =>
      kind === 'file' && (!role || role === 'system') && isNear(path) ? path : [],
    ),
    shelves: places.flatMap(({ kind, path }) =>
      kind === 'file' || kind === 'plugins'
        ? []
        : { kind, path, ending: endings[kind] ?? '.md', isFlat: kind === 'rules' && agent.names.rules?.[0]?.isFlat },
    ),
  })
}

function inProject(agent: Agent, run: Run, at: string): RightPlace | undefined {
  const { path } = run
  const top = run.place.project
  const above = slashRelative(path, top, at).split('/').slice(0, -1)
  const depth = above.findIndex(isToolFolder)
  const base = path.join(top, ...(depth < 0 ? above : above.slice(0, depth)))
  if (depth < 0) return byName(agent, run, at, base)

  const { folders = [], sharedFolders = [] } = agent.hallmarks ?? {}
  const written = above[depth] ?? ''
  const asWritten = (folder: string): string => (folder === written.toLowerCase() ? written : folder)
  const holders = [...folders, ...sharedFolders]
    .filter((each) => !each.startsWith('~/'))
    .map((each) => ({ path: path.join(base, asWritten(each)), isShared: sharedFolders.includes(each) }))
  const holder = innermost(run, holders, path.dirname(at))
  const found = holder && inHolder(agent, run, at, holder, layoutIn(agent, run, base))
  return found && { ...found, base }
}

function innermost({ path }: Run, holders: readonly Holder[], at: string): Holder | undefined {
  return holders.filter((each) => isWithin(path, each.path, at)).sort((a, b) => b.path.length - a.path.length)[0]
}

function layoutIn({ names }: Agent, { path }: Run, base: string): Layout {
  const plain = (folders: readonly string[] = []): { folder: string; ending: string }[] =>
    folders.map((folder) => ({ folder, ending: '.md' }))
  const shelves = (kind: StrayKind, all: readonly RuleFolder[] = []): Shelf[] =>
    all.map(({ folder, ending, isFlat }) => ({ kind, ending, isFlat, path: path.join(base, folder) }))
  const files = [...names.files, ...(names.system ?? [])].map((name) => path.join(base, name))
  return {
    main: files[0],
    files,
    shelves: [
      ...shelves('rules', names.rules),
      ...shelves('skills', plain(names.skills)),
      ...shelves('commands', plain(names.commands)),
      ...shelves('sub-agents', names.subAgents),
      ...shelves('styles', plain(names.styles)),
    ],
  }
}

const isOwnName = ({ hallmarks }: Agent, name: string): boolean =>
  hallmarks?.files?.some((own) => gistOf(own) === gistOf(name)) ?? false

function namesake({ path }: Run, { files }: Layout, at: string): string | undefined {
  const alike = files.filter((file) => gistOf(path.basename(file)) === gistOf(path.basename(at)))
  return (
    alike.find((file) => file === at) ??
    alike.find((file) => file.toLowerCase() === at.toLowerCase()) ??
    alike.find((file) => path.dirname(file) === path.dirname(at)) ??
    alike[0]
  )
}

/** Outside a tool's folder, `docs/gemini.md` is a page, `claude` a script and `agents.txt` a list. */
function byName(agent: Agent, run: Run, at: string, base: string): RightPlace | undefined {
  const name = run.path.basename(at)
  const isShouted = /^[A-Z]{2}/.test(name) || name.startsWith('.')
  const isAtTop = base === run.place.project
  if (!isNearName(name) || !(isShouted || (isAtTop && /\.md$/i.test(name)))) return undefined
  const layout = layoutIn(agent, run, base)
  const isOwn = isOwnName(agent, name)
  const alike = namesake(run, layout, at)
  const isCommon = gistOf(name) === gistOf(COMMON_NAME)
  // A name that the agent never reads may as well be that of a page about it.
  const isInvented = isOwn && !alike && isAtTop && isShouted
  if (!isAtTop && PAGES.test(slashRelative(run.path, run.place.project, base))) return undefined
  const to = isInvented ? layout.main : isOwn || isCommon ? alike : undefined
  return to === undefined ? undefined : { kind: 'guidance', to, base, isShared: !isOwn }
}

function inHolder(agent: Agent, run: Run, at: string, holder: Holder, layout: Layout): RightPlace | undefined {
  const parts = slashRelative(run.path, holder.path, at).split('/')
  const name = parts.at(-1) ?? ''
  if (parts.slice(0, -1).some((part) => SET_ASIDE.test(part)) || name.startsWith('_')) return undefined
  const found = parts.length > 1 ? onShelf(agent, run, at, holder, layout) : atTop(agent, run, at, holder, layout)
  return found && { ...found, holder: holder.path, isShared: holder.isShared && !isOwnName(agent, name) }
}

type Found = Pick<RightPlace, 'kind' | 'to' | 'isMerged'>

/** A tool's folder may itself be a flat folder of rules. */
const rulesIn = ({ shelves }: Layout, holder: Holder): Shelf | undefined =>
  shelves.find(({ isFlat, path }) => isFlat && path === holder.path)

function atTop(agent: Agent, run: Run, at: string, holder: Holder, layout: Layout): Found | undefined {
  const name = run.path.basename(at)
  const alike = namesake(run, layout, at)
  const isMain = isOwnName(agent, name) || (!holder.isShared && (MAIN_GISTS.has(gistOf(name)) || isNearName(name)))
  const to = isMain || !holder.isShared ? (alike ?? (isMain ? layout.main : undefined)) : undefined
  // A plain file where the folder of rules should be is like the single file that came before such folders.
  const single = layout.files.find((file) => run.path.basename(file) === run.path.basename(holder.path) + name)
  if (single) return { kind: 'guidance', to: single }
  const own = rulesIn(layout, holder)
  if (own && !ABOUT_FOLDER.test(name)) return { kind: own.kind, to: run.path.join(own.path, shelfName(name, own)) }
  const rules = layout.shelves.find(({ kind, ending }) => kind === 'rules' && ending !== '.md' && name.endsWith(ending))
  if (rules && !isOwnName(agent, name)) return { kind: 'rules', to: run.path.join(rules.path, name) }
  return to === undefined ? undefined : { kind: 'guidance', to }
}

function onShelf(agent: Agent, run: Run, at: string, holder: Holder, layout: Layout): Found | undefined {
  const { path } = run
  const [first = '', ...rest] = slashRelative(path, holder.path, at).split('/')
  const [folder, name] = [path.join(holder.path, first), path.basename(at)]
  const gist = gistOf(first)
  const fitting = layout.shelves.filter(({ kind, path: own }) => {
    const isAlike = gistOf(kind === 'skills' ? kind : path.basename(own)) === gist
    return isAlike || (!holder.isShared && OTHER_GISTS[kind]?.includes(gist))
  })
  const shelf =
    fitting.find((each) => each.path === folder) ??
    fitting.find((each) => isWithin(path, holder.path.toLowerCase(), each.path.toLowerCase())) ??
    (holder.isShared ? undefined : fitting[0])

  if (shelf?.kind === 'skills') return asSkill(run, shelf, folder, rest)
  const skills = layout.shelves.find((each) => each.kind === 'skills' && isWithin(path, holder.path, each.path))
  // A skill's folder that was put beside `skills`, and not in it.
  if (skills && !shelf && !holder.isShared && rest.join() === 'SKILL.md' && nameIn(headerOf(run, at)) === first)
    return { kind: 'skills', to: path.join(skills.path, first, name) }
  if (ABOUT_FOLDER.test(name) || !TEXT_ENDINGS.test(name)) return undefined
  const isAmongRules = OTHER_GISTS.rules?.includes(gist)
  const isMainFile = isOwnName(agent, name) && rest.length === 1 && name !== shelfName(name, shelf)
  const belongsAtTop =
    !shelf && !PAGES.test(first) && path.dirname(namesake(run, layout, at) ?? at) === holder.path && holder.isShared
  if (isMainFile && (isAmongRules || isNearName(first) || belongsAtTop)) return atTop(agent, run, at, holder, layout)
  if (shelf) {
    // Another ending would not turn Markdown into another format, and beside a command it may be data.
    if (shelf.kind !== 'rules' && !(shelf.ending === '.md' && name.endsWith('.md'))) return undefined
    const names = /^rule\.md$/i.test(name) && rest.length > 1 && shelf.ending !== '.md' ? rest.slice(0, -1) : rest
    const below = shelf.isFlat ? [] : names.slice(0, -1)
    return { kind: shelf.kind, to: path.join(shelf.path, ...below, shelfName(names.at(-1) ?? '', shelf)) }
  }
  const flat = rulesIn(layout, holder)
  if (flat && !PAGES.test(first) && first !== 'hooks')
    return { kind: 'rules', to: path.join(flat.path, shelfName(name, flat)) }
  const isHomeless = isAmongRules && !holder.isShared && /\.mdc?$/i.test(name)
  return isHomeless && layout.main ? { kind: 'rules', to: layout.main, isMerged: true } : undefined
}

function shelfName(name: string, shelf: Shelf | undefined): string {
  if (!shelf) return ''
  return name.endsWith(shelf.ending)
    ? name
    : name.replace(TEXT_ENDINGS, '').replace(/[-._]instructions?$/i, '') + shelf.ending
}

const headerOf = ({ files }: Run, at: string): string =>
  /^\uFEFF?---\s*\n([^]*?)\n---/.exec(files.text(at)?.slice(0, 10_000) ?? '')?.[1] ?? ''

const nameIn = (header: string): string | undefined =>
  /^name:[ \t]*["']?([a-z\d][\w-]{0,63})["']?\s*$/im.exec(header)?.[1]

function asSkill(run: Run, shelf: Shelf, folder: string, names: readonly string[]): Found | undefined {
  const { path, files } = run
  const at = path.join(folder, ...names)
  const name = path.basename(at)
  const isBundled = ancestors(path, path.dirname(at))
    .filter((above) => above !== folder && isWithin(path, folder, above))
    .some((above) => path.join(above, 'SKILL.md') !== at && files.isFile(path.join(above, 'SKILL.md')))
  if (isBundled) return undefined

  const header = headerOf(run, at)
  const isDescribed = /^description:/m.test(header)
  const [isSkillName, stem, own] = [gistOf(name) === 'skill', name.replace(TEXT_ENDINGS, ''), names.at(-2)]
  const named = nameIn(header)
  // Whatever it is called, a file with the front matter of its folder's skill is that skill.
  const isOwnSkill = isDescribed && own !== undefined && named === own
  if (ABOUT_FOLDER.test(name) && !isOwnSkill) return undefined
  let skill: string | undefined
  if (own === undefined) {
    // With no front matter, a file beside real skills is something that they share.
    const isAlone = !files.sortedEntries(folder).some((entry) => files.isFolder(path.join(folder, entry.name)))
    if (isSkillName) skill = named
    else if (isDescribed || isAlone) skill = stem
  } else if (isSkillName || isOwnSkill || stem === own) skill = own
  return skill ? { kind: 'skills', to: path.join(shelf.path, skill, 'SKILL.md') } : undefined
}
