// The rules or skills of each `.agents`: those in its own folder, and those that `rules.json` or `skills.json` adds.
import type { Run } from '../../agent-kit/run'
import { isWithin } from '../../disk/paths'
import { stringsIn, valueAt } from '../../formats/json'
import { code } from '../../text/words'
import { holders, readJson, resolved, SPELLINGS, type Holder } from './places'

const MAX_ENTRIES = 500

type Kind = 'rules' | 'skills'

/** A rule's file, or a skill's folder. */
export interface Item {
  path: string
  holder: Holder
}

export function itemsIn(run: Run, kind: Kind, folder: string): string[] {
  if (!run.files.isPresent(folder)) return []
  const all = run.entries(folder).map(({ name }) => run.path.join(folder, name))
  return all.filter((at) => isItem(run, kind, at)).sort()
}

function isItem({ files, path }: Run, kind: Kind, at: string): boolean {
  return kind === 'rules' ? at.endsWith('.md') && files.isPresent(at) : files.isPresent(path.join(at, 'SKILL.md'))
}

function isAmong({ path }: Run, names: readonly string[], at: string): boolean {
  const slashed = at.replaceAll(path.sep, '/')
  return names.some((name) => {
    const ending = `/${name.replace(/^\.\/|\/$/g, '')}`
    return slashed.endsWith(ending) || slashed.endsWith(`${ending}.md`)
  })
}

/** `whyHidden` gives a sentence for an item that an `exclude` at the top of any list names. */
export function gather(run: Run, kind: Kind): { items: Item[]; whyHidden: (at: string) => string | undefined } {
  const excluded = new Map<string, string[]>()
  let entries = 0

  function listedIn(list: string, holder: Holder, above: readonly string[]): string[] {
    const values = above.includes(list) ? undefined : readJson(run, list)
    if (values === undefined) return []
    excluded.set(list, stringsIn(valueAt(values, 'exclude')))
    return ['entries', 'inherits'].flatMap((key) =>
      [valueAt(values, key) ?? []].flat().flatMap((entry) => {
        const at = ++entries > MAX_ENTRIES ? undefined : locate(run, kind, list, holder, valueAt(entry, 'path'))
        if (at === undefined) return []
        const only = stringsIn(valueAt(entry, 'include_only')).slice(0, MAX_ENTRIES)
        const found = key === 'entries' ? itemsAt(run, kind, at, only) : listedIn(at, holder, [...above, list])
        const unwanted = stringsIn(valueAt(entry, 'exclude'))
        return found.filter((item) => (only.length === 0 || isAmong(run, only, item)) && !isAmong(run, unwanted, item))
      }),
    )
  }

  const items = holders(run).flatMap((holder) => {
    const own = itemsIn(run, kind, run.path.join(holder.path, kind))
    const added = listedIn(run.path.join(holder.path, `${kind}.json`), holder, [])
    return [...new Set([...own, ...added])].map((path) => ({ path, holder }))
  })
  if (entries > MAX_ENTRIES) run.warn(`Foreword follows only ${MAX_ENTRIES} entries of ${code(`${kind}.json`)}.`)
  return {
    items,
    whyHidden(at) {
      const [list] = [...excluded].find(([, names]) => isAmong(run, names, at)) ?? []
      return list && `The \`exclude\` in ${run.show(list)} names it.`
    },
  }
}

/** One item, or a folder of them. Only `include_only` reaches deeper than one level. */
function itemsAt(run: Run, kind: Kind, at: string, only: readonly string[]): string[] {
  if (isItem(run, kind, at)) return [at]
  const named = only.flatMap((name) => resolved(run, at, name) ?? [])
  return [...itemsIn(run, kind, at), ...named.filter((each) => isWithin(run.path, at, each) && isItem(run, kind, each))]
}

function locate(run: Run, kind: Kind, list: string, holder: Holder, written: unknown): string | undefined {
  if (typeof written !== 'string') return undefined
  const { path, files, place } = run
  const beside = path.dirname(list)
  const base = SPELLINGS.includes(path.basename(beside)) ? path.dirname(beside) : holder.base
  const from = (start: string): string[] =>
    [resolved(run, start, written) ?? []].flat().filter((at) => files.exists(at))
  const [usual] = (holder.isPersonal ? [base] : [base, place.project]).flatMap(from)
  const at = usual ?? from(beside)[0]
  const entry = `${code(written.slice(0, 200))} in ${run.show(list)}`
  if (at === undefined) {
    run.warn(`${entry} leads nowhere.${written.startsWith('~') ? ' Antigravity does not expand `~` there.' : ''}`)
  } else if (kind === 'skills' && !holder.isPersonal && !isWithin(path, place.project, at)) {
    run.warn(`${entry} lies outside the project, which Antigravity’s CLI refuses since 1.5.2.`)
    return undefined
  } else if (!usual) run.warn(`${entry} is found only from the list’s own folder. The docs disagree on whether it is.`)
  return at
}
