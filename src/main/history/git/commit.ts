import type { GitObject } from './object'

const RECORD = '\nForeword: '

/** What every commit's JSON has. Only a version's has a path. */
export interface CommitData {
  time: string
  path?: string
  blob?: string
}

/** A commit, with the JSON on the last line of its message. */
export interface Commit<Data = CommitData> {
  id: string
  tree: string
  parent?: string
  data: Data
}

export function commitObject(subject: string, data: CommitData, tree: string, parent?: string): GitObject {
  const author = `Foreword <foreword@localhost> ${Math.floor(Date.parse(data.time) / 1000)} +0000`
  const header = `tree ${tree}\n${parent ? `parent ${parent}\n` : ''}author ${author}\ncommitter ${author}\n`
  const message = `${subject.replace(/\p{Cc}/gu, ' ')}\n${RECORD}${JSON.stringify(data)}\n`
  return { type: 'commit', body: Buffer.from(`${header}\n${message}`) }
}

/** Undefined for any other object. Throws for a commit that is not Foreword's. */
export function commitIn<Data>(id: string, object: GitObject | undefined): Commit<Data> | undefined {
  if (object?.type !== 'commit') return undefined
  const text = new TextDecoder().decode(object.body)
  const [, tree = '', parent] = /^tree (\w{40})\n(?:parent (\w{40}))?/.exec(text) ?? []
  return { id, tree, parent, data: JSON.parse(text.slice(text.lastIndexOf(RECORD) + RECORD.length)) as Data }
}
