// From the names that a user types to commits.
import { code, InputError } from '../../../core'
import type { Git } from './run'

const DEEPEN = 'Run `git fetch --unshallow`, or in GitHub Actions check out with `fetch-depth: 0`.'
const USUAL_BRANCHES = ['refs/remotes/origin/HEAD', 'refs/remotes/origin/main', 'refs/remotes/origin/master']
const USUAL_LOCAL_BRANCHES = ['refs/heads/main', 'refs/heads/master']

/** The id of the commit of this name, if there is one. */
export function findCommit(git: Git, name: string): string | undefined {
  // After `:/words` the suffix would count as more words.
  const object = name.includes(':') ? idOf(git, name) : name
  return object ? idOf(git, `${object}^{commit}`) : undefined
}

function idOf(git: Git, name: string): string | undefined {
  const result = git.attempt(['rev-parse', '--verify', '--quiet', '--end-of-options', name])
  if (result.status > 1 && result.errors !== '') throw git.failure(result)
  return result.status === 0 ? /^[0-9a-f]{40,}$/.exec(result.output.toString().trim())?.[0] : undefined
}

function commitNamed(git: Git, name: string): string {
  const commit = findCommit(git, name)
  if (commit) return commit
  if (!findCommit(git, 'HEAD'))
    throw new InputError(
      'There are no commits yet. Make one first. Until then, `foreword diff --staged` shows what is staged.',
    )
  const [, start, end] = /^(.+?)\.{2,3}(.*)$/.exec(name) ?? []
  if (start && findCommit(git, start))
    throw new InputError(
      `${code(name)} is a range. Name only its start, as in ${code(`foreword diff ${start}${end ? ` --head ${end}` : ''}`)}.`,
    )
  if (findCommit(git, `refs/remotes/origin/${name}`))
    throw new InputError(`There is no revision ${code(name)} here. Use ${code(`origin/${name}`)}.`)
  if (isShallow(git)) throw new InputError(`This shallow clone lacks ${code(name)}. Fetch that branch too. ${DEEPEN}`)
  throw new InputError(`There is no revision ${code(name)}. Name a branch, tag or commit, or run \`git fetch\` first.`)
}

const isShallow = (git: Git): boolean =>
  git.output(['rev-parse', '--is-shallow-repository']).toString().trim() === 'true'

/** The commit at which `typedHead`, or else the work in this checkout, left `base`, and the commit of that head. */
export function mergeBase(git: Git, base: string, typedHead?: string): { from: string; to: string } {
  const head = typedHead ?? 'HEAD'
  const to = commitNamed(git, head)
  if (base === head) return { from: to, to }
  // What a merge in progress brings from the base is no part of the change.
  const merging = typedHead === undefined ? findCommit(git, 'MERGE_HEAD') : undefined
  const tips = merging ? [to, merging] : [to]
  const result = git.attempt(['merge-base', '--end-of-options', commitNamed(git, base), ...tips])
  if (result.status === 0) return { from: result.output.toString().trim(), to }
  if (result.status > 1) throw git.failure(result)
  throw new InputError(
    isShallow(git)
      ? `This shallow clone does not reach back to where ${code(head)} left ${code(base)}. ${DEEPEN}`
      : `${code(base)} and ${code(head)} have no commit in common. Name the branch that this work started from.`,
  )
}

/** The branch that work is usually merged into, by its short name. */
export function defaultBranch(git: Git): string {
  const wanted = [...USUAL_BRANCHES, ...USUAL_LOCAL_BRANCHES]
  const listed = git.output(['for-each-ref', '--format=%(refname) %(symref)', ...wanted]).toString()
  const targets = new Map(listed.split('\n').map((line) => line.split(' ') as [string, string]))
  const found = wanted.find((name) => targets.has(name))
  if (!found) throw new InputError('There is no `main` or `master` branch to compare with. Name another.')
  return (targets.get(found) || found).replace(/^refs\/(heads|remotes)\//, '')
}
