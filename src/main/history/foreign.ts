// The history that an agent's own editor keeps. It is only ever read.
import fs from 'node:fs'
import path from 'node:path'
import git, { type TreeEntry } from 'isomorphic-git'
import { ABSENT, agents, gitConfigValue, linkChain, type Contents, type Files } from '../../core'
import { lineCounts } from './line-counts'
import type { Readable } from './timeline'

/** A walk for each agent that keeps a history of a path that leads to `real`. */
export function foreignWalks(
  files: Files,
  home: string,
  real: string,
  tell: (text: string) => void,
): AsyncGenerator<Readable>[] {
  return agents.flatMap(({ name, ownHistory }) => {
    if (!ownHistory) return []
    const gitdir = path.join(home, ownHistory.gitFolder)
    const worktree = gitConfigValue(files.text(path.join(gitdir, 'config')) ?? '', 'core', 'worktree')
    const chain = worktree ? linkChain(files, path.resolve(gitdir, worktree, ownHistory.file)) : []
    if (!chain[0] || chain.at(-1) !== real) return []
    const complain = (): void => tell(`Some of the history that ${name} keeps in ${gitdir} cannot be read.`)
    return walk(gitdir, ownHistory.file, { name, entry: chain[0], real }, complain)
  })
}

async function* walk(
  gitdir: string,
  file: string,
  { name, entry, real }: { name: string; entry: string; real: string },
  complain: () => void,
): AsyncGenerator<Readable> {
  const repo = { fs, gitdir, cache: {} }
  const contentsOf = async (held: TreeEntry | undefined): Promise<Contents> => {
    if (!held) return ABSENT
    const { blob } = await git.readBlob({ ...repo, oid: held.oid })
    return held.mode === '120000'
      ? { kind: 'link', target: Buffer.from(blob).toString() }
      : { kind: 'file', bytes: blob }
  }
  try {
    const steps = changesTo(repo, file)
    for (let step = (await steps.next()).value; step;) {
      const older = (await steps.next()).value
      const contents = await contentsOf(step.held)
      yield {
        version: {
          version: step.oid,
          path: contents.kind === 'link' ? entry : real,
          time: new Date(step.seconds * 1000).toISOString(),
          kind: 'foreign',
          summary: `Saved in ${name}`,
          state: contents.kind,
          ...lineCounts(await contentsOf(older?.held), contents),
          previous: older?.oid,
        },
        contents: () => Promise.resolve(contents),
      }
      step = older
    }
  } catch {
    complain()
  }
}

interface ForeignCommit {
  oid: string
  seconds: number
  held?: TreeEntry
}

/** The commits that changed the file, newest first. */
async function* changesTo(
  repo: { fs: typeof fs; gitdir: string; cache: object },
  file: string,
): AsyncGenerator<ForeignCommit, undefined> {
  let newer: ForeignCommit | undefined
  for (let oid: string | undefined = await git.resolveRef({ ...repo, ref: 'HEAD' }); oid;) {
    const { commit }: Awaited<ReturnType<typeof git.readCommit>> = await git.readCommit({ ...repo, oid })
    const held = (await git.readTree({ ...repo, oid: commit.tree })).tree.find((each) => each.path === file)
    if (newer && newer.held?.oid !== held?.oid) yield newer
    newer = { oid, seconds: commit.committer.timestamp, held }
    oid = commit.parent[0]
  }
  if (newer?.held) yield newer
}
