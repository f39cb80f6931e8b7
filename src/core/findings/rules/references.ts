// Things that guidance names and that are not there.
import type { TreeSearch } from '../../disk/disk'
import { isGitIgnored } from '../../disk/git-ignore'
import { chain, isWithin } from '../../disk/paths'
import type { Place } from '../../disk/place'
import { isRecord, parseJson, valueAt } from '../../formats/json'
import { perContents, type SourceFile } from '../../text/source-file'
import { code } from '../../text/words'
import type { Audit } from '../audit'
import { MAX_SCANNED_LENGTH, proseOf } from '../texts'
import type { Report } from '../types'

// Not after a word or a bracket, as in `handlers[name](request.body)`.
const LINK =
  /(?<![\w\\\])])\[[^\][\n]{0,300}\]\(\s?(?:<([^>\n]{1,500})>|((?:[^()[\s]|\([^()\s]{0,100}\)){1,500}))(?:\s+["'][^\n]{0,300}?["'])?\s?\)|^ {0,3}\[[^\]^\n]{1,300}\]:[ \t]+(\S{1,500})[ \t\r]*$/gm
const NOT_A_PATH =
  /^([a-z][a-z\d+.-]*:|[/~\\]|www\.|[\w.-]+\.(com|org|net|io|dev)(\/|$))|[{}$<>*…]|\.\.\.|\.$|(^|\/)path\/to\//i
const COMMENT_OR_INDENTED_CODE =
  /<!--[^]*?(?:-->|(?![^]))|(?<=\n\r?\n)(?:(?: {4}|\t)(?![ \t]*(?:[-*+]|\d+\.) ).*\r?\n?)+/g
/** What follows `npm run` in a sentence or an example, and names no script. */
const NOT_A_SCRIPT =
  /^(env|an?|the|and|or|to|for|in|with|is|it|instead|commands?|scripts?|(my|your|some)[-_]\w+|(script|task|command)[-_]?name|foo|xxx)$/i
const WARNS_AGAINST = /\b(never|not|no|don['’]t|avoid|instead of|rather than)\b[^.,;:]*$/i
const SCRIPT =
  /\b(?:(npm|pnpm|yarn|bun) run(?:-script)? ([a-z][\w-]*(?:[:.][\w-]+)*)|(?:pnpm|yarn) ([a-z][\w-]*(?::[\w-]+)+))(?![\w*<{/-]|:\S)/gi
const MANIFESTS: TreeSearch = {
  enters: (name) => name !== '.git' && name !== 'node_modules',
  wants: ({ name }) => name === 'package.json',
}
const MAX_CHECKED = 500

interface Reference {
  from: number
  text: string
  kind: 'link' | 'script'
}

export function* staleReferences(audit: Audit): Iterable<Report | undefined> {
  const { path, realCwd } = audit.top
  const files = audit.isPersonal
    ? []
    : audit.arrivingFiles().filter(({ realPath }) => isWithin(path, realCwd, realPath) && /\.mdc?$/i.test(realPath))
  for (const file of files) {
    yield
    for (const { from, text, kind } of [...staleLinks(audit, file), ...staleScripts(audit, file)]) {
      for (const agent of audit.agentsSent(file, from, from + 1)) {
        if (file.text[from - 1] === '@' && takesForImport(audit, agent, file, text)) continue
        yield {
          id: 'stale-reference',
          agent,
          path: file.realPath,
          line: file.lineAt(from),
          isOfLine: true,
          text,
          cause: kind,
          title: () =>
            kind === 'link' ? 'A link in guidance leads nowhere' : 'Guidance names a script that does not exist',
          message: () =>
            `${audit.show(file.realPath)} ${kind === 'link' ? `links to ${code(text)}, which does not exist` : `says to run ${code(text)}, and no \`package.json\` of the project has that script`}.`,
          advice: 'Correct it, or take it out.',
        }
      }
    }
  }
}

/** An agent may write an import as `@[label](path)`, and a broken one has a finding of its own. */
function takesForImport(audit: Audit, agent: string, file: SourceFile, target: string): boolean {
  const { visit } = audit.readersOf(file.realPath).find((use) => use.agent === agent) ?? {}
  return !!visit?.sources.some(({ mention }) => mention?.text.endsWith(`](${target})`))
}

function* staleLinks({ top }: Audit, file: SourceFile): Iterable<Reference> {
  const { path, files, realCwd } = top
  const prose = file.text.includes(']')
    ? proseOf(file).replace(COMMENT_OR_INDENTED_CODE, (hidden) => hidden.replace(/[^\n]/g, ' '))
    : ''
  for (const match of [...prose.matchAll(LINK)].slice(0, MAX_CHECKED)) {
    const written = match[1] ?? match[2] ?? match[3] ?? ''
    const target = decoded(written.replace(/[#?].*/, ''))
    if (!/[./]/.test(target) || NOT_A_PATH.test(target)) continue
    // Authors also write links from the top of the project.
    const places = chain(path, realCwd, path.dirname(file.realPath))
      .reverse()
      .map((base) => path.resolve(base, target))
    const [asWritten = ''] = places
    const exists = (at: string): boolean => files.isPresent(at) || files.isPresent(at.replace(/:\d+(-\d+)?$/, ''))
    if (isWithin(path, realCwd, asWritten) && !places.some(exists) && !mayBeAbsentOnlyHere(top, asWritten))
      yield { from: match.index, text: written, kind: 'link' }
  }
}

/** Git ignores it, or it lies in a submodule, which a checkout may leave empty. */
function mayBeAbsentOnlyHere(top: Place, at: string): boolean {
  const { path, files, project } = top
  const submodules = [...(files.text(path.join(project, '.gitmodules')) ?? '').matchAll(/^[ \t]*path ?= ?(.+)/gm)]
  return isGitIgnored(top, at) || submodules.some(([, name = '']) => isWithin(path, path.join(project, name), at))
}

function decoded(address: string): string {
  try {
    return decodeURIComponent(address)
  } catch {
    return address
  }
}

const manifestOf = perContents(({ text }) => {
  const { value } = parseJson(text.replace(/^\uFEFF/, ''))
  const keysAt = (key: string): string[] =>
    Object.keys(isRecord(valueAt(value, key)) ? (valueAt(value, key) as object) : {})
  return isRecord(value)
    ? { scripts: keysAt('scripts'), packages: [...keysAt('dependencies'), ...keysAt('devDependencies')] }
    : undefined
})

function* staleScripts(audit: Audit, file: SourceFile): Iterable<Reference> {
  const { path, files, realCwd } = audit.top
  const matches = [...file.text.slice(0, MAX_SCANNED_LENGTH).matchAll(SCRIPT)].slice(0, MAX_CHECKED)
  if (matches.length === 0) return
  // Guidance may say "in web/, run…" in any words, so a script of any package will do.
  const { found, complete } = files.disk.search(realCwd, MANIFESTS)
  const manifests = found
    .map((names) => audit.open(path.join(realCwd, ...names)))
    .map((each) => each && manifestOf(each))
  if (!complete || manifests.length === 0 || manifests.includes(undefined)) return
  for (const { index: from, 0: text, 1: runner, 2: afterRun, 3: direct } of matches) {
    const name = afterRun ?? direct ?? ''
    // Only npm runs nothing but scripts: the others also take a file or a package's command.
    const mayBeCommand = runner !== 'npm' && (/\.[cm]?[jt]sx?$/.test(name) || ['tsc', 'node'].includes(name))
    const isKnown = manifests.some(
      (each) =>
        each?.scripts.includes(name) || (runner !== 'npm' && each?.packages.some((other) => other.includes(name))),
    )
    const before = file.text.slice(Math.max(0, from - 60), from).replace(/[^]*\n/, '')
    const isOptional = file.text.startsWith(' --if-present', from + text.length)
    const isMeant = !NOT_A_SCRIPT.test(name) && /[a-z]/.test(name) && !WARNS_AGAINST.test(before) && !isOptional
    if (isMeant && !isKnown && !mayBeCommand) yield { from, text, kind: 'script' }
  }
}
